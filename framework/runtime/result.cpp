#include "runtime/result.hpp"

#include <algorithm>

namespace descry {

bool Result::has_failure() const {
  return std::ranges::any_of(items, [](const Item& item) { return !item.value; });
}

std::string Result::bytes() const {
  Writer writer;
  writer(costs, points, content, std::uint64_t{items.size()});
  for (const Item& item : items) {
    writer(item.suffix, item.attributes, item.seed, static_cast<bool>(item.value));
    if (item.value) writer(item.value.bytes());
  }
  return std::move(writer.bytes);
}

Result Result::from(std::string_view bytes, const ValueType& type) {
  Reader reader(bytes);
  Result result;
  std::uint64_t count = 0;
  reader(result.costs, result.points, result.content, count);
  result.items.resize(count);
  for (Item& item : result.items) {
    bool has_value = false;
    reader(item.suffix, item.attributes, item.seed, has_value);
    if (!has_value) continue;
    std::string_view value;
    reader(value);
    item.value = type.load(value);
  }
  return result;
}

void merge_costs(std::vector<Cost>& costs, const std::vector<Cost>& more) {
  for (const Cost& cost : more) {
    const auto at = std::ranges::lower_bound(costs, cost.node, {}, &Cost::node);
    if (at == costs.end() || at->node != cost.node) costs.insert(at, cost);
  }
}

void add_costs(std::vector<Cost>& costs, const std::vector<Cost>& more) {
  for (const Cost& cost : more) {
    auto at = std::ranges::lower_bound(costs, cost.node, {}, &Cost::node);
    if (at == costs.end() || at->node != cost.node) at = costs.insert(at, {cost.node});
    at->seconds += cost.seconds;
    at->size += cost.size;
  }
}

}  // namespace descry
