#include "smo_kernel.hpp"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "smo_kernel.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace descry::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, SvmDual::padding>;
using Floats = hn::Vec<Tag>;
constexpr Tag d;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// The first index below `count` at which the vectors that `values(i)` gives are greatest.
template <class Values>
HWY_INLINE std::size_t first_greatest(std::size_t count, const Values& values) {
  Floats best = hn::Set(d, -infinity), best_index = hn::Zero(d), index = hn::Iota(d, 0);
  const Floats stride = hn::Set(d, static_cast<float>(hn::Lanes(d)));
  for (std::size_t i = 0; i < count; i += hn::Lanes(d), index = hn::Add(index, stride)) {
    const Floats value = values(i);
    best_index = hn::IfThenElse(hn::Gt(value, best), index, best_index);
    best = hn::Max(value, best);
  }
  const auto is_best = hn::Eq(best, hn::MaxOfLanes(d, best));
  best_index = hn::IfThenElse(is_best, best_index, hn::Set(d, infinity));
  return static_cast<std::uint32_t>(hn::GetLane(hn::MinOfLanes(d, best_index)));
}

HWY_FLATTEN bool optimise_dual(SvmDual& dual, const Matrix& kernel) {
  constexpr float tolerance = 1e-3F, least_curvature = 1e-7F;
  const std::size_t count = kernel.columns;
  float* const residuals = dual.residuals.data();
  // 0 where a weight may rise, or fall; otherwise infinity, which rules the row out.
  std::vector<float> barriers(2 * count, infinity);
  float *const no_rise = barriers.data(), *const no_fall = no_rise + count;
  const auto set_weight = [&](std::size_t i, double weight) {
    dual.weights[i] = weight;
    no_rise[i] = weight < dual.upper[i] ? 0 : infinity;
    no_fall[i] = weight > dual.lower[i] ? 0 : infinity;
  };
  for (std::size_t i = 0; i < kernel.rows; ++i) set_weight(i, dual.weights[i]);

  const float *risen = kernel.values.data(), *fallen = risen;
  double step = 0;
  for (std::size_t round = 0; round < 2'000'000 + 100 * count; ++round) {
    // One pass both applies the last step and finds the next weight to rise.
    const Floats steps = hn::Set(d, static_cast<float>(step));
    Floats lowest = hn::Set(d, infinity);
    const std::size_t i = first_greatest(count, [&](std::size_t k) HWY_ATTR {
      const Floats change = hn::Sub(hn::LoadU(d, risen + k), hn::LoadU(d, fallen + k));
      const Floats residual = hn::NegMulAdd(steps, change, hn::LoadU(d, residuals + k));
      hn::StoreU(residual, d, residuals + k);
      lowest = hn::Min(lowest, hn::Add(residual, hn::LoadU(d, no_fall + k)));
      return hn::Sub(residual, hn::LoadU(d, no_rise + k));
    });
    const float highest = residuals[i] - no_rise[i];
    if (!(highest - hn::GetLane(hn::MinOfLanes(d, lowest)) >= tolerance)) return true;

    risen = kernel.row(i).data();
    const std::size_t j = first_greatest(count, [&](std::size_t k) HWY_ATTR {
      const Floats residual = hn::Add(hn::LoadU(d, residuals + k), hn::LoadU(d, no_fall + k));
      const Floats gap = hn::Max(hn::Sub(hn::Set(d, highest), residual), hn::Zero(d));
      const Floats curvature = hn::Sub(hn::Set(d, 1), hn::LoadU(d, risen + k));
      return hn::Div(hn::Mul(gap, gap), hn::Max(curvature, hn::Set(d, least_curvature)));
    });
    fallen = kernel.row(j).data();

    const double headroom = dual.upper[i] - dual.weights[i];
    const double footroom = dual.weights[j] - dual.lower[j];
    const double best = (highest - residuals[j]) / (2 * std::max(1 - risen[j], least_curvature));
    step = std::min({best, headroom, footroom});
    set_weight(i, step == headroom ? dual.upper[i] : dual.weights[i] + step);
    set_weight(j, step == footroom ? dual.lower[j] : dual.weights[j] - step);
  }
  return false;
}

}  // namespace
}  // namespace descry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descry {

HWY_EXPORT(optimise_dual);

bool SvmDual::optimise(const Matrix& kernel) {
  return HWY_DYNAMIC_DISPATCH(optimise_dual)(*this, kernel);
}

}  // namespace descry
#endif
