#include <fmt/core.h>
#include <hwy/targets.h>

#include <descry/error.hpp>
#include <descry/instruction_set.hpp>
#include <descry/text.hpp>

namespace descry {
namespace {

/// Asked before any pinning, which would hide the others.
const std::vector<std::int64_t>& machine_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::int64_t target : machine_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

std::string instruction_set() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

void use_instruction_set(std::string_view name) {
  for (const std::int64_t target : machine_targets()) {
    if (lower_case(hwy::TargetName(target)) == lower_case(name)) {
      hwy::SetSupportedTargetsForTest(target);
      hwy::GetChosenTarget().Update(target);
      return;
    }
  }
  throw UsageError(fmt::format("this machine has no instruction set \"{}\"; it has {}", name,
                               joined(instruction_sets())));
}

}  // namespace descry
