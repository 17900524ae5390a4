#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include <descry/setting.hpp>

namespace descry {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8, as a file name may hold, become replacement characters.
std::string json_text(const Json& json, int indent = -1);

/// Texts stay texts, whatever they look like.
Json json_of(const Setting& setting);
Setting setting_of(const Json& json);

}  // namespace descry
