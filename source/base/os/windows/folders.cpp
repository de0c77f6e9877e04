#include "base/os/folders.h"

#include <direct.h>
#include <io.h>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/shared_data.h"
#include "base/os/system.h"
#include "base/os/windows/win32.h"

// It needs windows.h before it.
#include <shlobj.h>

namespace petri {

std::string user_folder(UserFolder which) {
  if (which == UserFolder::Videos) {
    wchar_t videos[MAX_PATH]{};
    const bool is_known = SHGetFolderPathW(nullptr, CSIDL_MYVIDEO | CSIDL_FLAG_DONT_VERIFY, nullptr,
                                           SHGFP_TYPE_CURRENT, videos) == S_OK;
    return is_known ? os::narrow(videos) : user_folder(UserFolder::Home);
  }
  // Settings and the user's own patterns roam with the account. Autosaves may be gigabytes.
  const wchar_t* const variable = which == UserFolder::Home    ? L"USERPROFILE"
                                  : which == UserFolder::State ? L"LOCALAPPDATA"
                                                               : L"APPDATA";
  const wchar_t* const folder = _wgetenv(variable);
  return folder != nullptr && *folder != L'\0' ? os::narrow(folder) : ".";
}

std::vector<std::string> drives() {
  std::vector<std::string> roots;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((present >> (letter - 'A') & 1) != 0) roots.push_back({letter, ':', '\\'});
  }
  return roots;
}

// Programs there have no agreed place to install their data.
std::string find_shared_data(std::string_view /*folder*/) {
  return {};
}

// It takes the access rights of the user's folder that it is in.
bool os::make_private_folder(const std::string& path) {
  return _wmkdir(wide(path).c_str()) == 0;
}

// The lock is to have the file open for writing, and let nobody else do so.
FileLock::FileLock(const std::string& path) {
  HANDLE file =
      CreateFileW(os::wide(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                  nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  held_elsewhere_ = file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION;
  if (file != INVALID_HANDLE_VALUE)
    descriptor_ = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), 0);
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) _close(descriptor_);
}

}  // namespace petri
