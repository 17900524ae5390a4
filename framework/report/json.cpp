#include "report/json.hpp"

namespace descry {

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Setting& setting) {
  if (setting.form == Setting::Form::empty) return nullptr;
  if (setting.form == Setting::Form::text) return setting.text;
  Json json = setting.form == Setting::Form::map ? Json::object() : Json::array();
  for (const Setting& item : setting.items) {
    (json.is_object() ? json[item.key] : json.emplace_back()) = json_of(item);
  }
  return json;
}

Setting setting_of(const Json& json) {
  if (json.is_null()) return {};
  if (json.is_primitive())
    return Setting::of(json.is_string() ? json.get<std::string>() : json.dump());
  Setting setting = json.is_object() ? Setting::map() : Setting::list();
  for (const auto& [key, value] : json.items()) {
    setting.items.push_back(setting_of(value));
    if (json.is_object()) setting.items.back().key = key;
  }
  return setting;
}

}  // namespace descry
