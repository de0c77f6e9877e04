#pragma once

#include <string>
#include <vector>

namespace petri {

// "a, b or c".
inline std::string spoken_list(const std::vector<std::string>& items,
                               const std::string& last_word) {
  std::string list;
  for (const std::string& item : items) {
    if (!list.empty()) list += &item == &items.back() ? " " + last_word + " " : ", ";
    list += item;
  }
  return list;
}

}  // namespace petri
