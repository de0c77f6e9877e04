#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/checkpoint.h"

namespace petri {

struct ZipBytes;

// Makes a zip file, and holds no more of it in memory than one entry. After a throw, of an Error or
// Cancelled, what has been put out is of no use.
class ZipWriter {
 public:
  using Output = std::function<void(std::string_view)>;
  using Time = std::chrono::system_clock::time_point;

  explicit ZipWriter(Output output);
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  ~ZipWriter();

  // `name` is UTF-8, with '/' after each folder.
  void add(const std::string& name, std::string_view bytes, Time written,
           const Checkpoint& checkpoint = {});
  void finish();

 private:
  void put_out(int status);

  Output output_;
  // What has not been put out. minizip goes back in it to complete the header of an entry.
  std::unique_ptr<ZipBytes> tail_;
  void* zip_ = nullptr;
};

}  // namespace petri
