// The plugin's engine-free part, against the real library.
#include "expect.h"

#include <HunchCore/Stage.h>

using namespace hunch;
using namespace hunch::unreal;

// 4000 km out, where a float cannot tell one centimetre from the next 30.
static const Point distant{4e8, -4e8, 5e4};

static Point at(double x, double y, double z = 0) { return {distant.X + x, distant.Y + y, distant.Z + z}; }
static bool about(double a, double b) { return std::fabs(a - b) < 0.01; }
static bool never(const Point &, const Point &) { return false; }
static bool always() { return true; }

static void add_room(Floor &floor, double x, double width) {
    floor.add_polygon(std::array{at(x, 0), at(x + width, 0), at(x + width, 400), at(x, 400)});
}

static Floor hall() {
    Floor floor;
    add_room(floor, 0, 1000);
    return floor;
}

static void bake(Stage &stage, const Floor &floor) {
    EXPECT(stage.begin_bake(stage.world ? stage.space : floor.space(), floor, level_def()) && stage.advance_bake<Point>(never, always) &&
           stage.is_running());
}

static void places_keep_their_precision() {
    const Space space{distant};
    const Vec3 place = space.inward(at(100.5, 200, 300));
    EXPECT(place.x == 1.005f && place.y == 3 && place.z == 2);
    const Point back = space.outward<Point>(place);
    EXPECT(about(back.X, distant.X + 100.5) && about(back.Y, distant.Y + 200) && about(back.Z, distant.Z + 300));
}

static void boxes_turn_as_unreal_does() {
    Stage stage;
    bake(stage, hall());
    EXPECT(stage.world.add_light(stage.space.volume(at(500, 200, 100), Point{-500, 60, 400}, 45), 0));
    EXPECT(*stage.world.light_at(stage.space.inward(at(650, 350))) == 0);
    EXPECT(*stage.world.light_at(stage.space.inward(at(650, 50))) == 1);
}

static void steering_stops_at_the_corner_and_turns_the_short_way() {
    Order order{};
    order.next = {0, 5, 1}, order.look_at = {-1, 0, -1}, order.speed = 2;
    const Point free = velocity<Point>(order, {}, 0.1f);
    EXPECT(about(free.X, 0) && about(free.Y, 200) && free.Z == 0 && about(velocity<Point>(order, {}, 1).Y, 100));
    EXPECT(velocity<Point>(order, {}, 0).Y == 0 && velocity<Point>(order, order.next, 1).Y == 0);
    const Vec3 forward = direction(Point{1, 0, 0});
    EXPECT(about(turn(order, {}, forward, 9), -135) && about(turn(order, {}, forward, radians(10)), -10));
    EXPECT(turn(order, order.look_at, forward, 9) == 0);
}

static size_t islands(const Floor &floor) {
    std::vector<Note> notes;
    size_t count = 0;
    for (const Note &note : *floor.bake(floor.space(), level_def())->finish()->notes(notes)) {
        count += note.kind == NoteKind::Island;
    }
    return count;
}

static bool is_same(const Floor &a, const Floor &b) {
    return !differ(a.pieces(), b.pieces(), [](const Piece &) { return false; });
}

static void tiles_and_links_join_up() {
    Floor floor, backwards;
    for (const double x : {0, 400, 1000}) add_room(floor, x, 400);
    for (const double x : {1000, 400, 0}) add_room(backwards, x, 400);
    floor.add_polygon(std::array{at(0, 0), at(9, 9)});
    EXPECT(islands(floor) == 2 && is_same(floor, backwards));
    floor.add_link(7, at(750, 200), at(1050, 200), true);
    EXPECT(islands(floor) == 1 && !is_same(floor, backwards));
}

// Whether a guard heads back across a link that leads to it.
static bool goes_back(bool is_two_way) {
    Floor floor;
    for (const double x : {0, 600}) add_room(floor, x, 400);
    floor.add_link(7, at(350, 200), at(650, 200), is_two_way);
    Stage stage;
    bake(stage, floor);
    const SquadId squad = *stage.world.add_squad();
    const GuardId guard = *stage.world.add_guard(squad, stage.space.inward(at(900, 200)));
    EXPECT(stage.world.set_guard_post(guard, stage.space.inward(at(100, 200))) && stage.world.step(0.5f));
    const Order order = *stage.world.order(guard);
    return order.speed > 0 && stage.space.outward<Point>(order.goal).X < distant.X + 400;
}

static void a_bake_goes_in_slices_and_a_bad_one_changes_nothing() {
    Stage stage;
    EXPECT(!stage.begin_bake({}, {}, level_def()) && stage.begin_bake(hall().space(), hall(), level_def()));
    int frames = 0;
    for (; stage.is_baking(); frames++) EXPECT(!stage.world && stage.advance_bake<Point>(never, [] { return false; }));
    EXPECT(frames > 3 && stage.progress() == 1 && stage.is_running());

    const GuardId guard = *stage.world.add_guard(*stage.world.add_squad(), stage.space.inward(at(50, 50)));
    const double origin = stage.space.origin.X;
    Floor longer = hall(), broken = hall();
    add_room(longer, 1000, 1000);
    add_room(broken, 1000, double(NAN));
    EXPECT(!stage.begin_bake(stage.space, broken, level_def()) && !stage.is_baking() && stage.is_running());
    bake(stage, longer);
    std::vector<float> areas;
    EXPECT(stage.space.origin.X == origin && stage.world.order(guard) && stage.level.areas(areas)->size() > 60);
}

// Whether a guard sees a target when the engine answers some frames late, or with a negative delay never.
static bool sees(int delay, bool is_blocked) {
    Stage stage;
    bake(stage, hall());
    WorldDef def = world_def();
    def.max_rays = 8;
    EXPECT(stage.world.set_def(def));
    const GuardId guard = *stage.world.add_guard(*stage.world.add_squad(), stage.space.inward(at(50, 200)));
    EXPECT(stage.world.set_target_pose(*stage.world.add_target(), stage.space.inward(at(450, 200))));
    std::vector<std::pair<int, uint32_t>> asked;
    for (int frame = 0; frame < 60; frame++) {
        for (const auto &ray : asked) {
            if (ray.first + delay == frame) EXPECT(stage.world.answer_rays(std::array{Answer{ray.second, is_blocked}}));
        }
        EXPECT(stage.step<Point>(1.0f / 60, [&](uint32_t ticket, const Point &from, const Point &to) {
            EXPECT(about(from.X, distant.X + 50) && about(from.Z, distant.Z + 160) && about(to.X, distant.X + 450));
            asked.push_back({frame, ticket});
        }));
    }
    const bool is_alert = stage.world.order(guard)->awareness == Awareness::Alert;
    EXPECT(!asked.empty() && stage.world.remove_guard(guard));
    EXPECT(stage.world.answer_rays(std::array{Answer{asked.back().second, 0}}));
    EXPECT(stage.step<Point>(0.1f, [](auto...) {}));
    return is_alert;
}

int main() {
    places_keep_their_precision();
    boxes_turn_as_unreal_does();
    steering_stops_at_the_corner_and_turns_the_short_way();
    tiles_and_links_join_up();
    EXPECT(goes_back(true) && !goes_back(false));
    a_bake_goes_in_slices_and_a_bad_one_changes_nothing();
    EXPECT(sees(1, false) && sees(5, false) && !sees(1, true) && !sees(-1, false));
}
