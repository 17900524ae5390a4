#include "plan/resolution_stages.hpp"

#include <descry/shapes.hpp>

namespace descry {
namespace {

struct MeasureResolution {
  static void declare(Declaration<MeasureResolution>& stage) { stage.filter("resolution", ""); }
  Resolution operator()(const Cloud& cloud) const { return {resolution(cloud)}; }
};

struct MeanResolution {
  static void declare(Declaration<MeanResolution>& stage) { stage.filter("mean_resolution", ""); }
  Resolution fit(const Training<Resolution>& training) const {
    double sum = 0;
    for (const Resolution* each : training.inputs) sum += each->metres;
    return {sum / static_cast<double>(training.inputs.size())};
  }
  Resolution operator()(const Resolution& mean, const Resolution&) const { return mean; }
};

template <class S>
Stage built_in() {
  static const StageType type = describe<S>();
  return {type, Setting::map()};
}

}  // namespace

Stage measure_resolution() { return built_in<MeasureResolution>(); }
Stage mean_resolution() { return built_in<MeanResolution>(); }

}  // namespace descry
