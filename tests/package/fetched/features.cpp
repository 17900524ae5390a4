// Succeeds if the embedded Descry finds its own parts, and the plugin that the argument names.

#include <descry/descry.hpp>

#if __has_include("plan/plan.hpp")
#error "the framework's own headers must not be visible"
#endif

int main(int, char** argv) {
  const descry::Extractor profile(
      "sap", "features", {.sets = {"features={use: height_profile}"}, .plugins = {argv[1]}});
  return profile.extract({{{0, 0, 1}, {0, 0.01F, 1}, {0.01F, 0, 1}}}).values.size() == 16 ? 0 : 1;
}
