#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include <fmt/core.h>

extern "C" {
#include <lzf.h>
}

#include <descry/text.hpp>

#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

struct PcdHeader {
  std::vector<std::string> names, types;
  std::vector<std::uint64_t> sizes, counts;
  std::optional<std::uint64_t> width, points;
  std::uint64_t height = 1;
  /// A position and a quaternion.
  std::array<double, 7> pose{0, 0, 0, 1, 0, 0, 0};
  std::string encoding;
};

struct PcdField {
  Role role;
  Scalar type;
  std::size_t count;
};

PcdHeader read_pcd_header(Lines& lines) {
  PcdHeader header;
  while (header.encoding.empty()) {
    if (!lines.next()) throw Error("the header has no DATA line");
    const std::string key = lower_case(lines.word());
    if (key == "fields" || key == "columns") {
      header.names = lines.words();
    } else if (key == "type") {
      header.types = lines.words();
    } else if (key == "size" || key == "count") {
      while (lines.more()) (key == "size" ? header.sizes : header.counts).push_back(lines.count());
    } else if (key == "width") {
      header.width = lines.count();
    } else if (key == "height") {
      header.height = lines.count();
    } else if (key == "points") {
      header.points = lines.count();
    } else if (key == "viewpoint") {
      for (double& number : header.pose) number = lines.number();
    } else if (key == "data") {
      header.encoding = lower_case(lines.word());
    } else if (key != "version") {
      throw lines.error(quoted_word(key) + " does not belong in a PCD header");
    }
  }
  return header;
}

std::uint64_t declared_points(const PcdHeader& header) {
  if (!header.width && !header.points) throw Error("the header has neither POINTS nor WIDTH");
  if (!header.width) return *header.points;
  const double product = static_cast<double>(*header.width) * static_cast<double>(header.height);
  if (header.points && product != static_cast<double>(*header.points)) {
    throw Error(fmt::format("WIDTH x HEIGHT differs from POINTS ({} x {} is not {})", *header.width,
                            header.height, *header.points));
  }
  return static_cast<std::uint64_t>(std::min(product, 0x1p53));
}

std::vector<PcdField> fields_of(PcdHeader header) {
  constexpr std::uint64_t longest_field = 1 << 20;
  const std::size_t size = header.names.size();
  const auto complete = [&](const char* key, auto& list, auto usual) {
    if (list.empty()) list.assign(size, usual);
    if (list.size() == size) return;
    throw Error(
        fmt::format("{} does not match FIELDS: {} entries for {} fields", key, list.size(), size));
  };
  complete("SIZE", header.sizes, 4);
  complete("TYPE", header.types, "f");
  complete("COUNT", header.counts, 1);

  std::vector<PcdField> fields;
  std::vector<Role> roles;
  for (std::size_t i = 0; i < size; ++i) {
    const std::optional<Scalar> type = Scalar::named(header.types[i][0], header.sizes[i]);
    if (!type || header.counts[i] > longest_field) {
      throw Error("field " + quoted_word(header.names[i]) +
                  " has an impossible TYPE, SIZE or COUNT");
    }
    roles.push_back(header.counts[i] == 1 ? role_of(header.names[i]) : Role::ignored);
    fields.push_back({roles.back(), *type, header.counts[i]});
  }
  require_position(roles, "fields");
  return fields;
}

/// A packed colour is written as an integer, or as the float that has the same bits.
double colour_bits(double number) {
  if (number >= 1 && number < 0x1p32) return number;
  return std::bit_cast<std::uint32_t>(static_cast<float>(number));
}

void read_pcd_text(Lines& lines, const std::vector<PcdField>& fields, std::vector<double>& numbers,
                   Table& table) {
  std::vector<Role> roles;
  for (const PcdField& field : fields) {
    if (field.role != Role::ignored) roles.push_back(field.role);
  }
  if (table.rows > (lines.rest().size() + 1) / (2 * roles.size())) throw cut_short(table.rows);
  numbers.resize(table.rows * roles.size());
  double* out = numbers.data();
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (!lines.next()) throw cut_short(table.rows);
    for (const PcdField& field : fields) {
      if (field.role == Role::ignored) {
        for (std::size_t i = 0; i < field.count; ++i) lines.word();
      } else {
        *out++ = field.role == Role::packed_colour ? colour_bits(lines.number()) : lines.number();
      }
    }
    if (lines.more()) throw lines.error("more values than FIELDS declares");
  }
  if (lines.next()) throw lines.error(fmt::format("more than the declared {} points", table.rows));
  table.add_rows(numbers, roles);
}

std::unique_ptr<char[]> decompress(std::string_view body, std::size_t rows, std::size_t row_bytes) {
  constexpr std::size_t best_ratio = 88;  // Three bytes of LZF stand for 264 at most.
  const Scalar word{Scalar::Kind::unsigned_integer, 4};
  if (body.size() < 8) throw cut_short(rows);
  const auto packed = static_cast<unsigned>(word.read(body.data()));
  const auto size = static_cast<unsigned>(word.read(body.data() + 4));
  if (packed > body.size() - 8 || size > best_ratio * packed || rows > size / row_bytes) {
    throw cut_short(rows);
  }
  auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (size != rows * row_bytes || lzf_decompress(&body[8], packed, bytes.get(), size) != size) {
    throw Error("the compressed data is damaged, or does not match the header");
  }
  return bytes;
}

/// Some drivers fill the pixels without a return with zeros.
void drop_zero_fill(Cloud& cloud) {
  const auto zeros = std::ranges::count(cloud.points, Vec3{});
  if (zeros < 2) return;
  std::vector<std::uint32_t> measured;
  for (std::uint32_t i = 0; i < cloud.points.size(); ++i) {
    if (cloud.points[i] != Vec3{}) measured.push_back(i);
  }
  const std::uint64_t invalid_points = cloud.invalid_points + zeros;
  cloud = cloud.subset(measured);
  cloud.invalid_points = invalid_points;
}

/// The Washington RGB-D set's files, known by their fields, have y forward and z up.
void turn_washington_to_camera(Cloud& cloud) {
  for (Vec3& point : cloud.points) point = {point.x, -point.z, point.y};
  cloud.viewpoint = Vec3{};
}

}  // namespace

Mesh read_pcd(std::string_view bytes, const ReadOptions& options) {
  Lines lines(bytes);
  const PcdHeader header = read_pcd_header(lines);
  std::vector<PcdField> fields = fields_of(header);
  Table table{.rows = declared_points(header)};
  if (table.rows == 0) throw Error("no points");
  // Every writer puts the default pose, so it means a sensor only in an organized cloud.
  if (header.pose != PcdHeader{}.pose || header.height > 1) {
    table.viewpoint = {header.pose[0], header.pose[1], header.pose[2]};
  }

  std::vector<double> numbers;
  std::unique_ptr<char[]> unpacked;
  if (header.encoding == "ascii") {
    read_pcd_text(lines, fields, numbers, table);
  } else if (header.encoding == "binary" || header.encoding == "binary_compressed") {
    std::size_t row_bytes = 0;
    for (const PcdField& field : fields) row_bytes += field.type.size * field.count;
    if (header.encoding != "binary") {
      unpacked = decompress(lines.rest(), table.rows, row_bytes);
    } else if (table.rows > lines.rest().size() / row_bytes) {
      throw cut_short(table.rows);
    }
    // Compressed data lies field by field, and plain data point by point.
    const char* first = unpacked ? unpacked.get() : lines.rest().data();
    for (auto& [role, type, count] : fields) {
      if (role == Role::packed_colour) type.kind = Scalar::Kind::unsigned_integer;
      table.add(role, {first, unpacked ? type.size : row_bytes, type});
      first += type.size * count * (unpacked ? table.rows : 1);
    }
  } else {
    throw lines.error("DATA must be ascii, binary or binary_compressed");
  }

  Mesh mesh = decode_table(std::move(table), options.metres_per_unit);
  if (header.height > 1) drop_zero_fill(mesh.vertices);
  if (joined(header.names, " ") == "x y z rgb imx imy") turn_washington_to_camera(mesh.vertices);
  return mesh;
}

}  // namespace descry
