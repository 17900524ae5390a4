#include <descry/plugin.hpp>

DESCRY_PLUGIN("keypoints", DESCRY_VERSION)
