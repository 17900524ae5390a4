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

}  // namespace descry
