// Frames of pixels in, a looping GIF out.
#pragma once

#include <carom/error.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

struct GifFileType;

namespace carom::app {

// Row by row from the top, with red, green and blue in the low three bytes.
using Pixels = std::span<const std::uint32_t>;

// Chooses the colours of a whole animation from a few of its frames. One palette for all means no flicker.
class PaletteChooser {
  public:
    void observe(Pixels frame);
    // At most 255, because one index stands for "unchanged".
    [[nodiscard]] std::vector<std::uint32_t> colors() const;

  private:
    std::unordered_map<std::uint32_t, std::uint64_t> counts_;
};

// Stores only what changes from one frame to the next.
class GifWriter {
  public:
    GifWriter(int width, int height, std::vector<std::uint32_t> palette);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    void add(Pixels frame, double seconds);
    // Gives the file, or the first thing that went wrong.
    Result<std::string> finish();

  private:
    void check(int status);
    std::uint8_t nearest(std::uint32_t color);

    int width_;
    int height_;
    std::vector<std::uint32_t> palette_;
    std::unordered_map<std::uint32_t, std::uint8_t> nearest_;
    std::vector<std::uint8_t> screen_;  // What a player shows after the frames so far.
    double owed_centiseconds_ = 0;      // What rounding the delays has left over.
    std::string bytes_;
    int error_ = 0;
    GifFileType* file_ = nullptr;
};

}  // namespace carom::app
