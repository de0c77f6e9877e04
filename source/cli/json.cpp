#include "cli/json.h"

#include <fmt/format.h>
#include <utf8.h>

#include <cmath>

namespace petri {

Json::Json(double number) {
  if (std::isfinite(number)) text_ = fmt::format("{:.9g}", number);
}

Json::Json(std::string_view text) : text_("\"") {
  // A file's name may be any bytes.
  for (const char letter : utf8::replace_invalid(std::string(text))) {
    if (letter == '"' || letter == '\\') text_ += '\\';
    if (static_cast<unsigned char>(letter) < ' ') {
      text_ += fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      text_ += letter;
    }
  }
  text_ += '"';
}

Json::Json(const CellRect& area) {
  if (area.empty()) return;
  *this = object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

Json Json::boolean(bool value) {
  Json result;
  result.text_ = value ? "true" : "false";
  return result;
}

Json Json::object(const Fields& fields) {
  std::string inside;
  for (const auto& [name, value] : fields) {
    inside += (inside.empty() ? "" : ", ") + Json(name).text_ + ": " + value.text_;
  }
  Json result;
  result.text_ = "{" + inside + "}";
  return result;
}

Json Json::array(const std::vector<Json>& items) {
  std::string inside;
  for (const Json& item : items) inside += (inside.empty() ? "" : ", ") + item.text_;
  Json result;
  result.text_ = "[" + inside + "]";
  return result;
}

}  // namespace petri
