#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <descry/vec3.hpp>

namespace descry {

/// Union-find. A set is named after its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    a = find(a), b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

/// The positions at which each number below `count` occurs in `labels`. Others are passed over.
class Members {
 public:
  Members(std::span<const std::uint32_t> labels, std::size_t count);
  std::span<const std::uint32_t> operator[](std::size_t label) const {
    return std::span(positions_).subspan(starts_[label], starts_[label + 1] - starts_[label]);
  }

 private:
  std::vector<std::uint32_t> starts_, positions_;
};

/// For each point, a number below the count of points. Two points have the same number exactly if
/// steps shorter than `gap` lead from one to the other.
std::vector<std::uint32_t> euclidean_clusters(std::span<const Vec3> points, float gap);

}  // namespace descry
