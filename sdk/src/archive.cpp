#define XXH_INLINE_ALL
#include <xxhash.h>

#include <descry/archive.hpp>

namespace descry {

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t hash_parts(std::initializer_list<std::string_view> parts) {
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  for (const std::string_view part : parts) XXH3_64bits_update(&state, part.data(), part.size());
  return XXH3_64bits_digest(&state);
}

}  // namespace descry
