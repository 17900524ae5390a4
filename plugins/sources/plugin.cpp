#include <descry/plugin.hpp>

DESCRY_PLUGIN("sources", DESCRY_VERSION)
