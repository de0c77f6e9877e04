#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace petri {

// What a label says, with '\n' between its lines.
struct LabelText {
  std::string text;
  // Whether it names something to be filled in, as "#G" names the generation. Only then does "##"
  // stand for '#'.
  bool has_variables = false;

  friend bool operator==(const LabelText&, const LabelText&) = default;

  // From what is between the quotes in a script.
  static LabelText of_script(std::string_view quoted);
  // With its quotes, and so written that LifeViewer takes none of it for script.
  std::string for_script() const;

  // The value of the variable with this letter. One that has none is shown as it is written.
  using Values = std::function<std::optional<std::string>(char letter)>;
  std::string filled_in(const Values& value_of) const;
};

}  // namespace petri
