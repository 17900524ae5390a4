#include <fmt/core.h>

#include <descry/plugin.hpp>

namespace descry {
namespace {

struct Concat {
  std::vector<double> weights;

  static void declare(Declaration<Concat>& stage) {
    stage.descriptor("concat",
                     "Joins vectors end to end, and keeps each as a block. Without `from` it takes "
                     "every vector that nothing else takes.");
    stage
        .parameter(
            "weights", &Concat::weights,
            "A factor for each vector's values. standardize and kernel_ridge undo any factor "
            "but 0: put the first before this stage, and give the second its own weights.")
        .between(0, 1e6);
  }

  Vector operator()(const Many<Vector>& parts) const {
    if (!weights.empty() && weights.size() != parts.size()) {
      throw Error(fmt::format("weights has {} numbers; give one for each of the {} vectors",
                              weights.size(), parts.size()));
    }
    Vector joined;
    std::size_t length = 0;
    for (const Vector* part : parts) length += part->values.size();
    joined.values.reserve(length);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto& [values, blocks] = *parts[i];
      const auto weight = static_cast<float>(weights.empty() ? 1 : weights[i]);
      for (const float value : values) joined.values.push_back(weight * value);
      if (blocks.empty()) joined.blocks.push_back(values.size());
      joined.blocks.insert(joined.blocks.end(), blocks.begin(), blocks.end());
    }
    return joined;
  }
};

DESCRY_STAGE(Concat)

}  // namespace
}  // namespace descry
