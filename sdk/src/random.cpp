#include <algorithm>
#include <cmath>
#include <numbers>

#include <descry/random.hpp>

namespace descry {

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));  // Box-Muller.
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

std::vector<std::uint32_t> Random::choose(std::size_t count, std::size_t population) {
  count = std::min(count, population);
  std::vector<std::uint32_t> chosen;
  chosen.reserve(count);
  // Knuth's selection sampling.
  for (std::size_t i = 0; chosen.size() < count; ++i) {
    if (below(population - i) < count - chosen.size()) {
      chosen.push_back(static_cast<std::uint32_t>(i));
    }
  }
  return chosen;
}

}  // namespace descry
