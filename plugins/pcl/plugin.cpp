#include <descry/plugin.hpp>

DESCRY_PLUGIN("pcl", DESCRY_VERSION)
