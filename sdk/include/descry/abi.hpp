#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace descry {

/// Raised whenever plugins must be rebuilt. It is also the version of the SDK's shared library.
inline constexpr std::uint32_t abi_version = 1;

/// Plain data that the registry finds in a plugin's file and checks before it loads any code.
/// Its layout never changes.
struct PluginDescriptor {
  std::array<char, 16> magic{"\177DESCRY PLUGIN\177"};
  std::uint32_t abi = abi_version;
  /// Tells apart standard libraries, and modes of one, that lay out their containers differently.
  std::uint32_t library_layout = sizeof(std::string) << 16 | sizeof(std::vector<int>);
  std::array<char, 64> name{};
  std::array<char, 32> version{};
};

}  // namespace descry
