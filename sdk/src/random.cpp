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
  std::vector<std::uint32_t> chosen(count);
  // Knuth's selection sampling, without the branch that no processor could predict.
  for (std::size_t i = 0, taken = 0; taken < count; ++i) {
    chosen[taken] = static_cast<std::uint32_t>(i);
    taken += below(population - i) < count - taken ? 1 : 0;
  }
  return chosen;
}

}  // namespace descry
