#include <descry/plugin.hpp>

DESCRY_PLUGIN("codebooks", DESCRY_VERSION)
