#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"

namespace petri {

struct ZipBytes;

inline bool is_zip(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

// Unpacks the files of a zip file into memory. Each Error starts with the name that it was given.
class ZipReader {
 public:
  // `max_bytes` is for all that is ever unpacked from it, together.
  ZipReader(std::string bytes, std::string_view name, std::uint64_t max_bytes);
  ~ZipReader();

  // Of its files, in its own order, with '/' after each folder. They are fit to be shown.
  const std::vector<std::string>& paths() const { return paths_; }

  // Nothing if it has no such file.
  std::optional<std::string> unpack(const std::string& path, std::uint64_t max_file_bytes,
                                    const Checkpoint& checkpoint = {});

 private:
  struct Place {
    std::uint64_t offset;  // In the zip file's directory.
    std::uint64_t number;
  };

  void list_present_file();
  void spend(std::uint64_t bytes);
  [[noreturn]] void refuse_damage() const;

  std::string name_;
  std::uint64_t max_bytes_;
  std::uint64_t spent_bytes_ = 0;
  std::unique_ptr<ZipBytes> bytes_;
  std::unique_ptr<void, int (*)(void*)> zip_;
  std::vector<std::string> paths_;
  std::map<std::string, Place> places_;
};

}  // namespace petri
