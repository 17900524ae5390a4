#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descry {

/// The instruction sets that this machine can run kernels with, best first, such as "AVX2".
std::vector<std::string> instruction_sets();

/// The one in use. Results may differ in the last bits from one to another.
std::string instruction_set();

/// Makes every Highway kernel in the process use the named set. Call it while no kernel runs.
void use_instruction_set(std::string_view name);

}  // namespace descry
