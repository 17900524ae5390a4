#include "store/model.hpp"

#include <fstream>

#include <fmt/core.h>

#include <descry/archive.hpp>
#include <descry/files.hpp>

namespace descry {
namespace {

constexpr std::string_view model_magic =
    "\x89"
    "DESCRY\n";
constexpr std::uint32_t model_format = 1;

/// What follows the magic bytes, in every format version.
struct ModelHeader {
  std::uint32_t format = 0;
  std::uint64_t size = 0, checksum = 0;

  void fields(auto& archive) { archive(format, size, checksum); }
};

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) return false;
  std::string start(model_magic.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == model_magic;
}

Model read_model(const std::filesystem::path& path) {
  const auto refusal = [&](std::string_view reason) {
    return Error{fmt::format("{} {}", path.string(), reason)};
  };
  const std::string bytes = read_file(path);
  if (!bytes.starts_with(model_magic)) {
    throw refusal("is not a Descry model; make one with `descry train`");
  }
  const std::size_t header_size = to_bytes(ModelHeader{}).size();
  const std::string_view rest = std::string_view(bytes).substr(model_magic.size());
  if (rest.size() < header_size) throw refusal("is cut short; copy it again");
  const auto header = from_bytes<ModelHeader>(rest.substr(0, header_size));
  const std::string_view body = rest.substr(header_size);
  if (header.format > model_format) {
    throw refusal(
        fmt::format("has model format {}, and this Descry reads up to {}; use a newer one",
                    header.format, model_format));
  }
  if (body.size() < header.size) throw refusal("is cut short; copy it again");
  if (header.format == 0 || body.size() != header.size || hash_bytes(body) != header.checksum) {
    throw refusal("is damaged: its checksum does not match; copy or train it again");
  }
  return from_bytes<Model>(body);
}

void write_model(const std::filesystem::path& path, const Model& model) {
  const std::string body = to_bytes(model);
  const ModelHeader header{model_format, body.size(), hash_bytes(body)};
  write_file(path, std::string(model_magic) + to_bytes(header) + body, Durability::synced);
}

}  // namespace descry
