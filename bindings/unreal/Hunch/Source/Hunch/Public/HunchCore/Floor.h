// A navmesh, gathered polygon by polygon in Unreal's space. The library welds it and joins its tiles.
#pragma once

#include "Space.h"

#include <map>

namespace hunch::unreal {

class Floor {
public:
    template <class List> void add_polygon(const List &outline) {
        const size_t first = corners_.size();
        for (const auto &corner : outline) corners_.push_back({corner.X, corner.Y, corner.Z});
        if (corners_.size() - first < 3) return corners_.resize(first);
        sizes_.push_back(uint32_t(corners_.size() - first));
    }

    // A link is found from the polygons at both of its ends, so `name` keeps it from counting twice.
    template <class V> void add_link(uint64_t name, const V &from, const V &to, bool is_two_way) {
        jumps_[name] = {{from.X, from.Y, from.Z}, {to.X, to.Y, to.Z}, is_two_way};
    }

    bool empty() const { return sizes_.empty(); }

    // A space whose origin is the mean of the corners, to a whole metre.
    Space space() const {
        Point sum;
        for (const Point &corner : corners_) sum = {sum.X + corner.X, sum.Y + corner.Y, sum.Z + corner.Z};
        const double count = double(corners_.size());
        return empty() ? Space{} : Space::around(Point{sum.X / count, sum.Y / count, sum.Z / count});
    }

    // A hash of the floor's shape. It does not depend on the order of the tiles or on the names of the links.
    uint64_t fingerprint() const {
        const auto mix = [](uint64_t hash, const Point &point) {
            for (const double value : {point.X, point.Y, point.Z}) {
                hash = (hash ^ uint64_t(std::llround(value * 10))) * 0x9e3779b97f4a7c15u;
                hash ^= hash >> 32;
            }
            return hash;
        };
        uint64_t sum = sizes_.size();
        for (const Point &corner : corners_) sum += mix(1, corner);
        for (const auto &jump : jumps_)
            sum += mix(mix(jump.second.is_two_way ? 2 : 3, jump.second.from), jump.second.to);
        return sum;
    }

    Result<Bake> bake(const Space &in, const LevelDef &def) const {
        std::vector<Vec3> vertices;
        std::vector<uint32_t> indices;
        std::vector<NavLink> links;
        for (const Point &corner : corners_) {
            indices.push_back(uint32_t(vertices.size()));
            vertices.push_back(in.inward(corner));
        }
        for (const auto &jump : jumps_) {
            links.push_back({in.inward(jump.second.from), in.inward(jump.second.to), jump.second.is_two_way ? 0u : 1u});
        }
        return Bake::create_navmesh({vertices, indices, sizes_}, links, {}, def);
    }

private:
    struct Jump {
        Point from, to;
        bool is_two_way = false;
    };

    std::vector<Point> corners_;
    std::vector<uint32_t> sizes_;
    std::map<uint64_t, Jump> jumps_;
};

} // namespace hunch::unreal
