#include "formats/levels/painted_walls.h"

#include <fmt/format.h>

#include "base/text/text.h"

namespace satchel::formats {
namespace {

// The width of a wall that was drawn as a line, since a box must have some size. It is below the
// simulation's tolerance, so a player still fits between two lines that are exactly a player's
// width apart.
constexpr double kLineWidth = 1e-9;
constexpr std::size_t kMostShapes = 8'000'000;

}  // namespace

WallBox WallBox::of(std::string_view kind, const Rect& box) {
  return {fmt::format("{} {},{} to {},{}", kind, box.left, box.top, box.right, box.bottom),
          box.centre(),
          {std::max(box.width(), kLineWidth), std::max(box.height(), kLineWidth)}};
}

void PaintedWalls::fill_cells(const TileGroup& tile_group) {
  cells_[tile_group.grid].add(tile_group.cells);
}

void PaintedWalls::add_shapes(const TileGroup& tile_group) {
  std::vector<Rect> in_cell;
  for (const Figure& figure : tile_group.figures)
    std::ranges::copy(figure.boxes(), std::back_inserter(in_cell));
  const CellGrid& grid = level_.grids[tile_group.grid];
  for (const Rect& box : joined(std::move(in_cell))) {
    if (box == Rect{0, 0, grid.cell_size, grid.cell_size}) {
      fill_cells(tile_group);
      continue;
    }
    if (shapes_.size() + tile_group.cells.count() > kMostShapes)
      throw Error(ErrorCode::too_large,
                  fmt::format("the collision shapes of its tiles make more than {}; give it "
                              "`tile_shapes: ignore` in a mapping file",
                              counted(kMostShapes, "wall")));
    for (const CellBox& run : tile_group.cells.runs) {
      for (std::int64_t x = run.x; x < run.x + run.width; ++x)
        shapes_.push_back(box.moved(grid.corner_of(x, run.y)));
    }
  }
}

std::vector<WallBox> PaintedWalls::boxes() const {
  std::vector<WallBox> all;
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const CellGrid& grid = level_.grids[index];
    for (const CellBox& box : cells_[index].boxes())
      all.push_back({fmt::format("wall {}:{},{}", index, box.x, box.y), grid.centre_of(box),
                     grid.size_of(box)});
  }
  for (const Rect& box : joined(shapes_)) all.push_back(WallBox::of("shape", box));
  return all;
}

std::int64_t PaintedWalls::solid_cells() const {
  std::int64_t total = 0;
  for (const Cells& cells : cells_) {
    for (const CellBox& box : cells.boxes()) total += box.width * box.height;
  }
  return total;
}

Vec3 PaintedWalls::clear_of_cells(Vec3 point) const {
  const Rect player = Rect::around(point);
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const CellGrid& grid = level_.grids[index];
    const auto is_in_the_way = [&](const CellBox& run) {
      return grid.bounds_of(run).overlaps(player);
    };
    if (std::ranges::none_of(cells_[index].runs, is_in_the_way)) continue;
    const Vec3 cell = (point - grid.origin) / grid.cell_size;
    return grid.origin + Vec3{std::floor(cell.x) + 0.5, std::floor(cell.y) + 0.5} * grid.cell_size;
  }
  return point;
}

}  // namespace satchel::formats
