#include <fmt/core.h>

#include <descry/text.hpp>

#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

/// Reads the keyword, such as OFF or CNOFF, which says what a vertex holds. ModelNet glues the
/// counts to it.
std::vector<Role> read_off_keyword(Lines& lines) {
  const std::string line = lines.next() && lines.more() ? lower_case(lines.line()) : "";
  const std::size_t letters = line.find("off");
  if (letters == std::string::npos || line.find_first_not_of("stcn") != letters) {
    throw Error("not a 3-D OFF file: it does not begin with OFF, COFF or NOFF");
  }
  lines.skip(letters + 3);
  std::vector roles{Role::x, Role::y, Role::z};
  if (line.find('n') < letters) roles.insert(roles.end(), {Role::nx, Role::ny, Role::nz});
  if (line.find('c') < letters) roles.insert(roles.end(), {Role::red, Role::green, Role::blue});
  return roles;
}

}  // namespace

Mesh read_off(std::string_view bytes, const ReadOptions& options) {
  Lines lines(bytes);
  const std::vector<Role> roles = read_off_keyword(lines);
  if (!lines.more() && !lines.next()) throw Error("no points");
  const std::uint64_t vertices = lines.count(), faces = lines.count();
  const std::uint64_t edges = lines.more() ? lines.count() : 0;

  // Counting first keeps a wrong count from turning faces into vertices.
  std::uint64_t rows = 0;
  for (Lines ahead = lines; ahead.next();) ++rows;
  if (rows < vertices + faces) {
    throw faces == 0 ? cut_short(vertices) : cut_short(vertices + faces, "points and faces");
  }
  if (rows != vertices + faces && rows != vertices + faces + edges) {
    throw lines.error(fmt::format("{} vertices and {} faces are declared, but {} rows follow",
                                  vertices, faces, rows));
  }

  Table table;
  std::vector<double> numbers, corners;
  for (std::uint64_t i = 0; i < vertices && lines.next(); ++i) {
    for (std::size_t k = 0; k < roles.size(); ++k) numbers.push_back(lines.number());
  }
  for (std::uint64_t i = 0; i < faces && lines.next(); ++i) {
    corners.clear();
    for (std::uint64_t left = lines.count(); left > 0; --left) corners.push_back(lines.number());
    try {
      table.add_face(corners, vertices);
    } catch (const Error& error) {
      throw lines.error(error.what());
    }
  }
  table.add_rows(numbers, roles);
  return decode_table(std::move(table), options.metres_per_unit);
}

}  // namespace descry
