#include <descry/plugin.hpp>

DESCRY_PLUGIN("classifiers", DESCRY_VERSION)
