#include "cli/audit/values.hpp"

#include <algorithm>
#include <numeric>

#include <descry/features.hpp>

namespace descry::audit {
namespace {

double relative_change(const std::vector<float>& a, const std::vector<float>& b) {
  if (a.size() != b.size()) return 1;
  double difference = 0, size = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    difference += std::pow(a[i] - b[i], 2);
    size += std::pow(std::max(std::abs(a[i]), std::abs(b[i])), 2);
  }
  return size > 0 ? std::min(1., std::sqrt(difference / size)) : 0;
}

std::vector<float> coordinates(const std::vector<Vec3>& points, const Rotation& rotation = {}) {
  const Vec3 centre = centroid(points);
  std::vector<float> values;
  for (const Vec3 point : points) {
    const Vec3 turned = rotation(point - centre);
    values.insert(values.end(), {turned.x, turned.y, turned.z});
  }
  return values;
}

/// An aligner undoes the rotation, and a filter goes along with it.
double change_of_points(const std::vector<Vec3>& a, const std::vector<Vec3>& b,
                        const Rotation& rotation) {
  return std::min(relative_change(coordinates(a), coordinates(b)),
                  relative_change(coordinates(a, rotation), coordinates(b)));
}

double share_replaced(const Keypoints& a, const Keypoints& b) {
  const std::size_t most = std::max(a.indices.size(), b.indices.size());
  const auto kept = std::ranges::count_if(
      a.indices, [&](std::uint32_t index) { return std::ranges::binary_search(b.indices, index); });
  return most > 0 ? 1 - static_cast<double>(kept) / most : 0;
}

}  // namespace

std::optional<std::size_t> fixed_length(const Value& value) {
  if (const auto* vector = value.get_if<Vector>()) return vector->values.size();
  const auto* features = value.get_if<LocalFeatures>();
  if (features && features->matrix.rows > 0) return features->matrix.columns;
  return std::nullopt;
}

std::string malformation(const Value& value, const Cloud& cloud) {
  const std::size_t points = cloud.points.size();
  if (fixed_length(value) == 0) return "gave features of length 0";
  if (const auto* given = value.get_if<Cloud>()) {
    for (const std::size_t size : {given->normals.size(), given->colours.size()}) {
      if (size > 0 && size != given->points.size())
        return "gave more or fewer normals or colours than points";
    }
  } else if (const auto* normals = value.get_if<Normals>()) {
    if (normals->directions.size() != points || normals->curvatures.size() != points) {
      return "gave more or fewer normals or curvatures than points";
    }
  } else if (const auto* keypoints = value.get_if<Keypoints>()) {
    if (!std::ranges::is_sorted(keypoints->indices)) return "gave keypoints that do not ascend";
    if (!keypoints->indices.empty() && keypoints->indices.back() >= points) {
      return "gave a keypoint outside the cloud";
    }
  } else if (const auto* features = value.get_if<LocalFeatures>()) {
    const Matrix& matrix = features->matrix;
    if (features->positions.size() != matrix.rows ||
        matrix.values.size() != matrix.rows * matrix.columns) {
      return "gave rows and positions that do not match";
    }
  } else if (const auto* prediction = value.get_if<Prediction>()) {
    const std::vector<float>& shares = prediction->probabilities;
    if (std::abs(std::accumulate(shares.begin(), shares.end(), 0.) - 1) > 1e-3 ||
        std::ranges::min(shares) < 0) {
      return "gave probabilities that are negative or do not sum to 1";
    }
  }
  return {};
}

std::optional<double> rotation_change(const Value& first, const Value& second,
                                      const Rotation& rotation) {
  if (const auto* vector = first.get_if<Vector>()) {
    return relative_change(vector->values, second.as<Vector>().values);
  }
  if (const auto* features = first.get_if<LocalFeatures>()) {
    return relative_change(features->matrix.values, second.as<LocalFeatures>().matrix.values);
  }
  if (const auto* keypoints = first.get_if<Keypoints>()) {
    return share_replaced(*keypoints, second.as<Keypoints>());
  }
  if (const auto* normals = first.get_if<Normals>()) {
    return change_of_points(normals->directions, second.as<Normals>().directions, rotation);
  }
  if (const auto* cloud = first.get_if<Cloud>()) {
    return change_of_points(cloud->points, second.as<Cloud>().points, rotation);
  }
  return std::nullopt;
}

}  // namespace descry::audit
