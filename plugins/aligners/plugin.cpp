#include <descry/plugin.hpp>

DESCRY_PLUGIN("aligners", DESCRY_VERSION)
