#include <descry/plugin.hpp>

DESCRY_PLUGIN("filters", DESCRY_VERSION)
