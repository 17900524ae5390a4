#include <algorithm>

#include <fmt/core.h>

#include <descry/text.hpp>

#include "readers/formats.hpp"
#include "readers/lines.hpp"
#include "readers/table.hpp"

namespace descry {
namespace {

/// The value of a key in the header, a Python dictionary, from `open` to `close` without them.
std::optional<std::string_view> npy_entry(std::string_view header, std::string_view key, char open,
                                          char close) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view value = trimmed(header.substr(colon + 1));
  if (!value.starts_with(open)) return std::nullopt;
  return value.substr(1, value.find(close, 1) - 1);
}

/// The names and numbers in a piece of Python.
std::vector<std::string> python_words(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char c) { return c == ',' || c == '\'' || c == '(' || c == ')'; }, ' ');
  Lines lines(spaced);
  return lines.next() ? lines.words() : std::vector<std::string>{};
}

Scalar npy_type(std::string_view code) {
  std::optional<Scalar> type;
  if (code.size() == 3) type = Scalar::named(code[1], code[2] - '0');
  if (!type) {
    throw Error("the array holds " + quoted_word(code) + ", not plain numbers; save it as float32");
  }
  type->big_endian = code[0] == '>';
  return *type;
}

/// A structured array, whose fields have names.
Table npy_records(std::string_view fields, double rows, std::string_view body) {
  const std::vector<std::string> words = python_words(fields);
  if (words.size() % 2 != 0) throw Error("each field of the array must be one number");
  std::vector<Role> roles;
  std::vector<Scalar> types;
  std::size_t row_bytes = 0;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    roles.push_back(role_of(words[i]));
    types.push_back(npy_type(words[i + 1]));
    row_bytes += types.back().size;
  }
  require_position(roles, "fields");
  Table table{.rows = static_cast<std::size_t>(rows)};
  if (table.rows > body.size() / row_bytes) throw cut_short(table.rows);
  for (std::size_t i = 0; i < roles.size(); ++i) {
    if (roles[i] == Role::packed_colour) types[i].kind = Scalar::Kind::unsigned_integer;
    table.add(roles[i], {body.data(), row_bytes, types[i]});
    body.remove_prefix(types[i].size);
  }
  return table;
}

}  // namespace

Mesh read_npy(std::string_view bytes, const ReadOptions& options) {
  if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY")) throw Error("not a NumPy .npy file");
  const Scalar length_type{Scalar::Kind::unsigned_integer, bytes[6] == 1 ? 2U : 4U};
  const auto length = static_cast<std::size_t>(length_type.read(&bytes[8]));
  bytes.remove_prefix(8 + length_type.size);
  if (length > bytes.size()) throw Error("the file ends inside its header");
  const std::string_view header = bytes.substr(0, length), body = bytes.substr(length);

  const auto shape_text = npy_entry(header, "shape", '(', ')');
  if (!shape_text) throw Error("the header gives no shape");
  std::vector<std::size_t> shape;
  double elements = 1;
  for (const std::string& word : python_words(*shape_text)) {
    const double size = to_number(word.substr(0, word.find('l'))).value_or(-1);  // Python 2: 300L.
    elements *= size;
    if (size < 0 || size != std::floor(size) || std::max(size, elements) > 0x1p53) {
      throw Error("the shape is impossible");
    }
    shape.push_back(static_cast<std::size_t>(size));
  }
  if (elements < 1) throw Error("no points");
  if (const auto fields = npy_entry(header, "descr", '[', ']')) {
    return decode_table(npy_records(*fields, elements, body), options.metres_per_unit);
  }
  const Scalar type = npy_type(npy_entry(header, "descr", '\'', '\'').value_or(""));

  constexpr std::size_t widest = 64;
  if (shape.size() > 2) std::erase(shape, 1);
  const bool transposed =
      shape.size() == 2 && shape[0] >= 3 && shape[0] <= 9 && shape[1] > (shape[0] == 3 ? 3 : 16);
  if (shape.size() != 2 || (!transposed && (shape[1] < 3 || shape[1] > widest))) {
    throw Error(fmt::format("shape ({}) is not a table of points; save each cloud as N x 3",
                            printable(*shape_text)));
  }
  Table table{.rows = shape[transposed ? 1 : 0]};
  const std::size_t width = shape[transposed ? 0 : 1];
  if (table.rows > body.size() / (width * type.size)) throw cut_short(table.rows);
  const bool by_column = npy_entry(header, "fortran_order", 'T', 'e').has_value() != transposed;
  std::vector<Column> columns;
  for (std::size_t i = 0; i < width; ++i) {
    columns.push_back({&body[i * type.size * (by_column ? table.rows : 1)],
                       type.size * (by_column ? 1 : width), type});
  }
  table.add_unnamed(columns);
  return decode_table(std::move(table), options.metres_per_unit);
}

}  // namespace descry
