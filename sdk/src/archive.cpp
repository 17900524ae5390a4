#include <xxhash.h>

#include <descry/archive.hpp>

namespace descry {

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace descry
