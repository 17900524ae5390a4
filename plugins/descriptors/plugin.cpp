#include <descry/plugin.hpp>

DESCRY_PLUGIN("descriptors", DESCRY_VERSION)
