#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace petri {

// What this process can still allocate and use: the least of the machine's free memory and the
// room left under container limits and `ulimit`. It reads several files, so keep it off hot paths.
std::uint64_t available_memory_bytes();

// Call it before any thread starts, so that under `ulimit -v` the room goes to the board.
void spare_limited_address_space();
std::uint64_t resident_memory_bytes();
std::uint64_t peak_resident_memory_bytes();

// Throws a MemoryError that gives the figures ("WHAT needs 233 GiB and 22 GiB is free; WAY_OUT")
// unless `bytes` are available.
void require_memory(double bytes, std::string_view what, std::string_view way_out);

// Zeroed, page-aligned memory straight from the system. A page costs nothing until it is written.
class Pages {
 public:
  // Dense memory will be used all over, so it may come in huge pages, which are much faster.
  enum class Use { Sparse, Dense };

  Pages() = default;
  // Throws MemoryError.
  Pages(std::uint64_t bytes, Use use);
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Pages();

  std::uint8_t* data() const { return data_; }
  std::size_t size() const { return bytes_; }

 private:
  std::uint8_t* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace petri
