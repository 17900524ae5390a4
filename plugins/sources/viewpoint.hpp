#pragma once

#include <array>
#include <optional>

#include <descry/cloud.hpp>
#include <descry/setting.hpp>

namespace descry {

/// The parameter `viewpoint`: auto, none, origin or [x, y, z].
class ViewpointChoice {
 public:
  explicit ViewpointChoice(const Setting& setting);

  void apply(Mesh& geometry) const;

 private:
  bool is_automatic_ = false;
  std::optional<std::array<double, 3>> position_;
};

}  // namespace descry
