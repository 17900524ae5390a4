#ifdef MISSING_SYMBOL
#include <descry/abi.hpp>

void defined_nowhere();

extern "C" [[gnu::visibility("default")]] const descry::PluginDescriptor descry_plugin{};
extern "C" [[gnu::visibility("default")]] void descry_stages() { defined_nowhere(); }
#else
#include <cstdlib>

// Loading this library would end the test.
[[gnu::constructor]] static void never_run() { std::abort(); }
#endif
