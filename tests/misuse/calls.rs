//! Every export, and how to make up its arguments.

use hunch::internals::*;
use hunch::{Link, TargetId};

use crate::caller::{Caller, Handles};
use crate::things::SIDE;

pub struct Export {
    pub name: &'static str,
    /// How often it is picked.
    pub weight: usize,
    pub call: fn(&mut Caller, *mut ErrorReport) -> Status,
}

pub const LEVELS: Handles<LevelHandle> = |caller| &mut caller.levels;
pub const WORLDS: Handles<WorldHandle> = |caller| &mut caller.worlds;
pub const BUILDERS: Handles<BuilderHandle> = |caller| &mut caller.builders;
pub const BAKES: Handles<BakeHandle> = |caller| &mut caller.bakes;

/// The kinds of id.
pub const SQUAD: u64 = 1;
pub const GUARD: u64 = 2;
const TARGET: u64 = 3;
const FIXTURE: u64 = 4;

macro_rules! exports {
    ($c:ident; $($weight:literal $name:ident($($argument:expr),*);)* => $($plain:ident($($only:expr)?);)*) => {
        pub const EXPORTS: &[Export] = &[
            $(Export {
                name: stringify!($name),
                weight: $weight,
                call: |$c, error| unsafe { $name($($argument,)* error) },
            },)*
            $(Export {
                name: stringify!($plain),
                weight: 2,
                #[allow(unused, reason = "one takes nothing")]
                call: |$c, _| {
                    unsafe { $plain($($only)?) };
                    Status::Ok
                },
            },)*
        ];
    };
}

exports! { c;
    1 hunch_level_def_init(c.sized(), c.capacity());
    1 hunch_level_create_graph(c.nodes(), c.length(), c.some(30, Caller::link), c.length(), c.some(2, Caller::wall), c.length(), c.def(), c.new_handle(LEVELS));
    1 hunch_level_create_grid(c.cells(), c.side(), c.side(), c.def(), c.new_handle(LEVELS));
    1 hunch_level_create_navmesh(c.mesh(), c.some(3, Caller::nav_link), c.length(), c.mesh(), c.def(), c.new_handle(LEVELS));
    1 hunch_navmesh_fingerprint(c.mesh(), c.some(3, Caller::nav_link), c.length(), c.mesh(), c.def(), c.out());
    1 hunch_grid_fingerprint(c.cells(), c.side(), c.side(), c.def(), c.out());
    1 hunch_level_summary(c.handle(LEVELS), c.sized(), c.capacity());
    1 hunch_level_load(c.file("HUNCHLVL"), c.length(), c.new_handle(LEVELS));
    1 hunch_level_save(c.handle(LEVELS), c.buffer(), c.capacity(), c.count());
    1 hunch_level_positions(c.handle(LEVELS), c.buffer(), c.capacity(), c.count());
    1 hunch_level_areas(c.handle(LEVELS), c.buffer(), c.capacity(), c.count());
    1 hunch_level_notes(c.handle(LEVELS), c.buffer(), c.capacity(), c.count());
    1 hunch_level_nearest_node(c.handle(LEVELS), c.place(), c.out());
    1 hunch_level_visible_nodes(c.handle(LEVELS), c.below(SIDE), c.buffer(), c.capacity(), c.count());

    1 hunch_world_def_init(c.sized(), c.capacity());
    1 hunch_world_create(c.below(1).wrapping_add(1), c.handle(LEVELS), c.def(), c.new_handle(WORLDS));
    1 hunch_world_create_without_level(c.below(1).wrapping_add(1), c.def(), c.new_handle(WORLDS));
    1 hunch_world_set_level(c.handle(WORLDS), c.handle(LEVELS));
    1 hunch_world_set_def(c.handle(WORLDS), c.def());
    1 hunch_squad_def_init(c.sized(), c.capacity(), c.choice(3));
    2 hunch_add_squad(c.handle(WORLDS), c.def(), c.new_id());
    2 hunch_set_squad_def(c.handle(WORLDS), c.id(SQUAD), c.def());
    1 hunch_get_squads(c.handle(WORLDS), c.buffer(), c.capacity(), c.count());
    1 hunch_remove_squad(c.handle(WORLDS), c.id(SQUAD));
    1 hunch_guard_def_init(c.sized(), c.capacity(), c.choice(3));
    12 hunch_add_guard(c.handle(WORLDS), c.id(SQUAD), c.place(), c.way(), c.guard_def(), c.new_id());
    4 hunch_set_guard_def(c.handle(WORLDS), c.id(GUARD), c.guard_def());
    2 hunch_remove_guard(c.handle(WORLDS), c.id(GUARD));
    1 hunch_target_def_init(c.sized(), c.capacity());
    2 hunch_add_target(c.handle(WORLDS), c.def(), c.new_id());
    2 hunch_set_target_def(c.handle(WORLDS), c.id(TARGET), c.def());
    2 hunch_remove_target(c.handle(WORLDS), c.id(TARGET));

    2 hunch_add_door(c.handle(WORLDS), c.volume(), c.choice(3), c.new_id());
    1 hunch_add_blocker(c.handle(WORLDS), c.volume(), c.new_id());
    1 hunch_add_light(c.handle(WORLDS), c.volume(), c.number(1.0), c.new_id());
    1 hunch_lamp_def_init(c.sized(), c.capacity());
    3 hunch_add_lamp(c.handle(WORLDS), c.place(), c.way(), c.def(), c.new_id());
    3 hunch_set_lamp_def(c.handle(WORLDS), c.id(FIXTURE), c.def());
    3 hunch_set_lamp_pose(c.handle(WORLDS), c.id(FIXTURE), c.place(), c.way());
    3 hunch_set_lamp_carrier(c.handle(WORLDS), c.id(FIXTURE), c.id(GUARD));
    1 hunch_screen_def_init(c.sized(), c.capacity());
    3 hunch_add_screen(c.handle(WORLDS), c.volume(), c.def(), c.new_id());
    3 hunch_set_screen_def(c.handle(WORLDS), c.id(FIXTURE), c.def());
    2 hunch_add_area(c.handle(WORLDS), c.volume(), c.choice(3), c.new_id());
    1 hunch_add_hiding_spot(c.handle(WORLDS), c.place(), c.new_id());
    1 hunch_add_evidence(c.handle(WORLDS), c.place(), c.below(9), c.new_id());
    4 hunch_set_door(c.handle(WORLDS), c.id(FIXTURE), c.choice(3));
    2 hunch_set_door_keys(c.handle(WORLDS), c.id(FIXTURE), c.below(4));
    6 hunch_set_fixture_watched(c.handle(WORLDS), c.id(FIXTURE), c.below(4));
    2 hunch_set_light(c.handle(WORLDS), c.id(FIXTURE), c.number(1.0));
    2 hunch_set_fixture_enabled(c.handle(WORLDS), c.id(FIXTURE), c.below(2));
    2 hunch_move_fixture(c.handle(WORLDS), c.id(FIXTURE), c.volume());
    4 hunch_remove_fixture(c.handle(WORLDS), c.id(FIXTURE));
    1 hunch_level_room(c.handle(LEVELS), c.below(3), c.sized(), c.capacity());
    1 hunch_level_opening(c.handle(LEVELS), c.below(2), c.sized(), c.capacity());
    1 hunch_level_node_rooms(c.handle(LEVELS), c.buffer(), c.capacity(), c.count());
    1 hunch_get_room_at(c.handle(WORLDS), c.place(), c.out());
    4 hunch_add_marker(c.handle(WORLDS), c.place(), c.choice(5), c.name(), c.length(), c.new_id());
    2 hunch_set_marker_name(c.handle(WORLDS), c.id(FIXTURE), c.name(), c.length());
    1 hunch_get_room_name(c.handle(WORLDS), c.below(3), c.buffer(), c.capacity(), c.count());
    1 hunch_get_opening_name(c.handle(WORLDS), c.below(2), c.buffer(), c.capacity(), c.count());
    1 hunch_get_room_belief(c.handle(WORLDS), c.id(SQUAD), c.id(TARGET), c.buffer(), c.capacity(), c.count());
    3 hunch_get_belief_in_room(c.handle(WORLDS), c.id(SQUAD), c.id(TARGET), c.name(), c.length(), c.out());
    1 hunch_get_light_at(c.handle(WORLDS), c.place(), c.out());

    5 hunch_set_guard_pose(c.handle(WORLDS), c.id(GUARD), c.place(), c.way());
    12 hunch_set_target_pose(c.handle(WORLDS), c.id(TARGET), c.place(), c.choice(3));
    3 hunch_make_noise(c.handle(WORLDS), c.place(), c.number(1000.0), c.choice(4), c.below(9));
    30 hunch_step(c.handle(WORLDS), { let most = c.pick(&[0.02, 0.02, 0.02, 0.3, 5.0]); c.number(most) });
    2 hunch_get_order(c.handle(WORLDS), c.id(GUARD), c.sized(), c.capacity());
    2 hunch_get_posture(c.handle(WORLDS), c.id(GUARD), c.way(), c.number(4.0), c.number(0.1), c.sized(), c.capacity());
    3 hunch_get_sight_cone(c.handle(WORLDS), c.id(GUARD), c.id(TARGET), c.number(1.0), c.buffer(), c.capacity(), c.count());
    1 hunch_get_storey_lines(c.handle(WORLDS), c.below(128), c.number(3.0), 2.0 + c.number(3.0), c.buffer(), c.capacity(), c.count());
    2 hunch_get_route(c.handle(WORLDS), c.id(GUARD), c.buffer(), c.capacity(), c.count());
    2 hunch_get_events(c.handle(WORLDS), c.buffer(), c.capacity(), c.count());
    1 hunch_get_awareness(c.handle(WORLDS), c.id(GUARD), c.id(TARGET), c.out(), c.out());
    2 hunch_get_belief(c.handle(WORLDS), c.id(SQUAD), c.id(TARGET), c.buffer(), c.capacity(), c.count());
    1 hunch_get_lines(c.handle(WORLDS), c.below(128), c.buffer(), c.capacity(), c.count());
    4 hunch_take_rays(c.handle(WORLDS), c.buffer(), c.capacity(), c.count());
    4 hunch_answer_rays(c.handle(WORLDS), c.some(20, Caller::answer), c.length());

    2 hunch_set_guard_post(c.handle(WORLDS), c.id(GUARD), c.place(), c.way());
    4 hunch_set_guard_patrol(c.handle(WORLDS), c.id(GUARD), c.some(2, Caller::stop), c.length());
    4 hunch_set_guard_bounds(c.handle(WORLDS), c.id(GUARD), c.id(FIXTURE));
    2 hunch_raise_alarm(c.handle(WORLDS), c.id(SQUAD), c.place());
    2 hunch_call_off(c.handle(WORLDS), c.id(SQUAD));
    1 hunch_get_phase(c.handle(WORLDS), c.id(SQUAD), c.out());
    1 hunch_get_phase_time_left(c.handle(WORLDS), c.id(SQUAD), c.out());
    2 hunch_get_habits(c.handle(WORLDS), c.id(SQUAD), c.id(TARGET), c.buffer(), c.capacity(), c.count());
    1 hunch_forget_habits(c.handle(WORLDS), c.id(SQUAD), c.id(TARGET));
    3 hunch_set_awareness(c.handle(WORLDS), c.id(GUARD), c.id::<TargetId>(TARGET), c.choice(3), c.place());
    2 hunch_stun(c.handle(WORLDS), c.id(GUARD), c.number(6.0));
    2 hunch_take_over(c.handle(WORLDS), c.id(GUARD), c.below(4) / 3);
    2 hunch_send_guard(c.handle(WORLDS), c.id(GUARD), c.place(), c.below(2));
    1 hunch_drive_guard(c.handle(WORLDS), c.id(GUARD));
    3 hunch_release_guard(c.handle(WORLDS), c.id(GUARD));
    2 hunch_report_unreachable(c.handle(WORLDS), c.id(GUARD));

    4 hunch_report_sighting(c.handle(WORLDS), c.id(SQUAD), c.id(TARGET), c.place(), c.way());
    3 hunch_report_heard(c.handle(WORLDS), c.id(SQUAD), c.place(), c.number(100.0), c.number(1.0));
    3 hunch_report_empty(c.handle(WORLDS), c.id(SQUAD), c.some(60, |c| c.below(SIDE)), c.length(), c.number(1.0));
    3 hunch_report_view_empty(c.handle(WORLDS), c.id(GUARD), c.number(1.0));

    1 hunch_world_save(c.handle(WORLDS), c.buffer(), c.capacity(), c.count());
    1 hunch_world_state_hash(c.handle(WORLDS), c.out());
    1 hunch_world_restore(c.handle(WORLDS), c.file("HUNCHSAV"), c.length());
    3 hunch_world_record(c.handle(WORLDS), c.number(8.0));
    2 hunch_set_name(c.handle(WORLDS), c.any_id(), c.name(), c.length());
    1 hunch_get_name(c.handle(WORLDS), c.any_id(), c.buffer(), c.capacity(), c.count());
    1 hunch_find_id(c.handle(WORLDS), c.name(), c.length(), c.out());
    1 hunch_world_save_recording(c.handle(WORLDS), c.buffer(), c.capacity(), c.count());

    1 hunch_builder_create(c.new_handle(BUILDERS));
    1 hunch_builder_load(c.file("{"), c.length(), c.new_handle(BUILDERS));
    1 hunch_builder_save(c.handle(BUILDERS), c.buffer(), c.capacity(), c.count());
    5 hunch_builder_add(c.handle(BUILDERS), { let node = c.node(); c.one(node) }, c.out());
    1 hunch_builder_set(c.handle(BUILDERS), c.below(SIDE), { let node = c.node(); c.one(node) });
    1 hunch_builder_remove(c.handle(BUILDERS), c.below(SIDE));
    3 hunch_builder_link(c.handle(BUILDERS), { let link = c.link(); c.one(link).cast::<Link>() });
    1 hunch_builder_unlink(c.handle(BUILDERS), c.below(SIDE), c.below(SIDE));
    1 hunch_builder_set_walls(c.handle(BUILDERS), c.some(3, Caller::wall), c.length());
    1 hunch_builder_set_occluders(c.handle(BUILDERS), c.mesh());
    1 hunch_builder_link_where_clear(c.handle(BUILDERS), c.number(20.0), c.number(1.0), c.out());
    1 hunch_builder_ids(c.handle(BUILDERS), c.buffer(), c.capacity(), c.count());
    1 hunch_builder_waypoints(c.handle(BUILDERS), c.buffer(), c.capacity(), c.count());
    1 hunch_builder_links(c.handle(BUILDERS), c.buffer(), c.capacity(), c.count());
    1 hunch_builder_walls(c.handle(BUILDERS), c.buffer(), c.capacity(), c.count());
    1 hunch_builder_bake(c.handle(BUILDERS), c.def(), c.new_handle(BAKES));

    1 hunch_bake_create_navmesh(c.mesh(), c.some(3, Caller::nav_link), c.length(), c.mesh(), c.def(), c.new_handle(BAKES));
    1 hunch_bake_create_grid(c.cells(), c.side(), c.side(), c.def(), c.new_handle(BAKES));
    2 hunch_bake_advance(c.handle(BAKES), c.below(50), c.out());
    1 hunch_bake_take_rays(c.handle(BAKES), c.buffer(), c.capacity(), c.count());
    2 hunch_bake_answer_rays(c.handle(BAKES), c.some(200, Caller::answer), c.length());
    1 hunch_bake_finish(c.handle(BAKES), c.new_handle(LEVELS));

    1 hunch_sync_world(c.handle(WORLDS), c.def(), 1.0 + c.number(60.0));
    1 hunch_sync_squad(c.handle(WORLDS), c.name(), c.length(), c.def(), c.new_id());
    2 hunch_sync_fixture(c.handle(WORLDS), c.key(), c.fixture_setup(), c.new_id());
    2 hunch_sync_lamp(c.handle(WORLDS), c.key(), c.key(), c.lamp_setup(), c.def(), c.new_id());
    2 hunch_sync_marker(c.handle(WORLDS), c.key(), c.marker_setup(), c.name(), c.length(), c.new_id());
    1 hunch_sync_target(c.handle(WORLDS), c.key(), c.target_setup(), c.def(), c.new_id());
    3 hunch_sync_guard(c.handle(WORLDS), c.key(), c.id(SQUAD), c.key(), c.guard_setup(), c.def(), c.some(3, Caller::stop), c.length(), c.stop_size(), c.new_id());
    1 hunch_camera_def_init(c.sized(), c.capacity());
    2 hunch_sync_camera(c.handle(WORLDS), c.key(), c.id(SQUAD), c.camera_setup(), c.def(), c.new_id());
    1 hunch_remove_member(c.handle(WORLDS), c.key());
    1 hunch_get_member_id(c.handle(WORLDS), c.key(), c.out());
    1 hunch_get_member_key(c.handle(WORLDS), c.any_id(), c.out());
    1 hunch_take_problem(c.handle(WORLDS), c.out(), c.out());
    2 hunch_name_members(c.handle(WORLDS), c.two_keys(), c.length(), c.two_names(), c.length());
    1 hunch_restore_members(c.handle(WORLDS), c.file("HUNCHSAV"), c.length());
    =>
    hunch_abi_version();
    hunch_level_destroy(c.old_handle(LEVELS));
    hunch_world_destroy(c.old_handle(WORLDS));
    hunch_builder_destroy(c.old_handle(BUILDERS));
    hunch_bake_destroy(c.old_handle(BAKES));
}
