#pragma once

#include <windows.h>

#include <string>

namespace petri::os {

inline std::wstring wide(const std::string& utf8) {
  std::wstring text(utf8.size(), L'\0');
  text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()),
                                  text.data(), static_cast<int>(text.size())));
  return text;
}
inline std::string narrow(const std::wstring& text) {
  std::string utf8(3 * text.size(), '\0');
  utf8.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                  utf8.data(), static_cast<int>(utf8.size()), nullptr, nullptr));
  return utf8;
}

// Sets errno by GetLastError().
void note_last_error();

}  // namespace petri::os
