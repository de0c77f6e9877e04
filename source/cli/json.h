#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/big_count.h"
#include "base/geometry.h"

namespace petri {

// A JSON value, held as its text. Libraries keep integers in 64 bits, and counts here have any
// length. The constructors are implicit, so that Json::object({{"width", 3}}) reads as the result.
class Json {
 public:
  Json() = default;  // null
  Json(const BigCount& count) : text_(count.to_string()) {}
  template <std::integral Integer>
  Json(Integer number) : text_(std::to_string(number)) {}
  Json(bool) = delete;
  Json(double number);  // null unless finite
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const CellRect& area);  // null if it is empty
  template <typename Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  static Json boolean(bool value);
  using Fields = std::vector<std::pair<std::string_view, Json>>;
  static Json object(const Fields& fields);
  static Json array(const std::vector<Json>& items);

  // On one line, with no line end.
  const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace petri
