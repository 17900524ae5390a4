#include <descry/local_parameters.hpp>
#include <descry/local_shape.hpp>

namespace descry {

Normals NormalsParameters::finished(Normals estimated, const Cloud& cloud) const {
  orient(estimated, cloud);
  for (std::size_t i = 0; keep_own && i < cloud.normals.size(); ++i) {
    const float length = norm(cloud.normals[i]);
    if (std::isnormal(length)) estimated.directions[i] = 1 / length * cloud.normals[i];
  }
  return estimated;
}

void UscParameters::validate() const {
  if (inner_radius && inner_radius->in_pcr == radius.in_pcr &&
      inner_radius->amount >= radius.amount) {
    throw Error("inner_radius must be smaller than radius");
  }
}

}  // namespace descry
