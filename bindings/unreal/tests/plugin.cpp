// The plugin's Unreal classes, on the stand-in engine and the real library.
#include <cstring>
#include "baking.h"
#include "checking.h"
#include "chores.h"
#include "expect.h"
#include "game.h"
#include "lights.h"
#include "links.h"
#include "replication.h"
#include "saving.h"
#include "showing.h"
#include "streaming.h"

#include "BTService_Hunch.h"

void StartModule();

// The linker sends these calls here, so that a test can act as a poisoned world does, or as a later library.
static bool bPoisoned = false;
static std::vector<HunchEvent> ForgedEvents;
extern "C" {
decltype(hunch_step) __real_hunch_step;
decltype(hunch_get_order) __real_hunch_get_order;
decltype(hunch_get_events) __real_hunch_get_events;
HunchStatus __wrap_hunch_step(HunchWorld *World, float Seconds, HunchError *Error) {
    return bPoisoned ? (*Error = {HUNCH_STATUS_PANIC, "world: poisoned"}).status
                     : __real_hunch_step(World, Seconds, Error);
}
HunchStatus __wrap_hunch_get_order(const HunchWorld *World, uint64_t Guard, HunchOrder *Out, uint32_t Size,
                                   HunchError *Error) {
    return bPoisoned ? HunchStatus(HUNCH_STATUS_PANIC) : __real_hunch_get_order(World, Guard, Out, Size, Error);
}
HunchStatus __wrap_hunch_get_events(const HunchWorld *World, HunchEvent *Out, uint32_t Room, uint32_t *Count,
                                    HunchError *Error) {
    if (ForgedEvents.empty()) return __real_hunch_get_events(World, Out, Room, Count, Error);
    *Count = uint32_t(ForgedEvents.size());
    if (Room < *Count) return HUNCH_STATUS_BUFFER_TOO_SMALL;
    std::copy_n(std::exchange(ForgedEvents, {}).begin(), *Count, Out);
    return HUNCH_STATUS_OK;
}
}

// Every field of a def is four bytes. Counts are compared exactly, as the tiny floats that they read as.
template <class T> static bool Agree(const T &Ours, const T &Theirs) {
    float A[sizeof(T) / 4], B[sizeof(T) / 4];
    std::memcpy(A, &Ours, sizeof A), std::memcpy(B, &Theirs, sizeof B);
    return std::equal(A, std::end(A), B, [](float X, float Y) { return std::fabs(X - Y) <= std::fabs(Y) * 1e-6f; });
}

static const TCHAR *const RecordingPath = TEXT("Saved/Test.hunchrecording");

// The size of the file that it writes, or 0.
static size_t Recorded(FGame &Game) {
    const bool bIsWritten = Game.Hunch.SaveRecording(RecordingPath);
    return bIsWritten && FFileHelper::StandInWritten.find("HUNCHREC") == 0 ? FFileHelper::StandInWritten.size() : 0;
}

static void DefaultsAreTheLibrarys() {
    UHunchSettings Settings;
    Settings.bBakeWithTraces = false;
    EXPECT(Agree(Settings.ToLevelDef(), hunch::level_def()) && Agree(Settings.ToWorldDef(), hunch::world_def()));
    EXPECT(Agree(FHunchGuardProfile().ToDef(), hunch::guard_def()));
    EXPECT(Agree(FHunchCameraProfile().ToDef(), hunch::camera_def()));
    EXPECT(Agree(UHunchLampComponent().ToDef(), hunch::lamp_def()));
    EXPECT(UHunchFixtureComponent().Opacity == hunch::screen_def().opacity);
    EXPECT(Agree(FHunchSquadProfile().ToDef(), hunch::squad_def()));
    EXPECT(Agree(UHunchTargetComponent().ToDef(), hunch::target_def()));
}

static void NothingCallsAMissingLibrary() {
    FGame Game;
    StartModule();
    EXPECT(LoggedOnly(L"Could not load"));
    UBTService_Hunch Service;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Game.Player(400), Game.Fixture(EHunchFixtureKind::Door, 900), Game.Camera(200);
    Game.Play(1);
    UHunchLevelAsset Asset;
    Asset.Bytes.SetNum(100);
    AHunchLevel &Level = Game.Place<AHunchLevel>(0);
    Level.Asset = &Asset;
    Level.Bake(), Level.CheckForErrors();
    TArray<uint8> State;
    EXPECT(!Game.Hunch.SaveState(State));
    State.SetNum(100);
    EXPECT(!Game.Hunch.RestoreState(State));
    EXPECT(!Game.Hunch.IsRunning() && !Guard.Stun(1) && !Game.Hunch.MakeNoise(At(0)) &&
           Game.Hunch.GetLightAt(At(0)) == 0 && !Game.Hunch.SaveRecording(RecordingPath));
    Game.Destroy(Guard);
    Game.Hunch.Deinitialize();
}

static void AGuardChasesAndCatches() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    UHunchTargetComponent &Player = Game.Player(1200);
    Game.Settings.BakeMilliseconds = 1;
    Game.Frames(1);
    EXPECT(!Game.Hunch.IsRunning());
    Game.Frames(400);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 2 && Guard.OnGlimpsed.Count == 1 && Guard.OnAwarenessChanged.Count == 2);
    EXPECT(Guard.OnSpotted.Count == 1 && Player.OnCaught.Count == 1 && Guard.Target == Player.GetOwner());
    EXPECT(Along(Guard) > 1100 && Logged.empty());
    const size_t Before = allocations;
    Game.Frames(60);
    EXPECT(allocations == Before && Game.World.StandInDrawn == 0);
    Game.Hunch.bDrawDebug = true;
    Game.Frames(1);
    EXPECT(Game.World.StandInDrawn > 0);
}

static void AGuardReachesPastItsCapsule() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bMovesOwner = false;
    Game.Player(100 + 42 + 42);
    Game.Play(1);
    EXPECT(Guard.OnCaught.Count == 1);
}

static void AGuardTurnsToANoise() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(1500);
    Guard.OnHeard.Handler = [](FVector Place, EHunchNoiseKind Kind, int32 Tag) {
        EXPECT(std::fabs(Place.X - At(700).X) < 150 && Kind == EHunchNoiseKind::Distraction && Tag == -7);
    };
    Game.Play(0);
    EXPECT(Game.Hunch.MakeNoise(At(700), 1500, EHunchNoiseKind::Distraction, -7));
    Game.Play(3);
    EXPECT(Guard.OnHeard.Count == 1 && Along(Guard) < 1400 && Guard.GetForwardVector().X < 0);
}

static void WallsAndSmokeHide() {
    for (const int Cover : {0, 1, 2}) {
        FGame Game;
        Game.Settings.MaxTraces = Cover == 1 ? 0 : 8;
        if (Cover == 2) Game.Wall(300).bStandInAffectsNavigation = false;
        if (Cover == 1)
            Game.World.StandInWall = [](FVector A, FVector B) { return (A.X < At(300).X) != (B.X < At(300).X); };
        UHunchGuardComponent &Guard = Game.Sentry(100);
        Game.Player(500);
        Game.Play(0.5);
        EXPECT(Guard.OnSpotted.Count == (Cover == 0));
    }
}

static void APawnIsNotHiddenByWhatItWearsOrHolds() {
    FGame Game;
    Game.Settings.MaxTraces = 8;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    AActor &Player = *Game.Player(500).GetOwner(), &Shield = Game.Place<AActor>(450);
    Player.StandInAttached.Add(&Shield), Shield.StandInParent = &Player;
    for (AActor *Actor : {Guard.GetOwner(), &Player, &Shield}) Game.AddBox(*Actor, {40, 40, 100});
    Game.Play(0.5);
    EXPECT(Guard.OnSpotted.Count == 1 && Game.Hunch.GetBakeReport().Walls.Num() == 0);
}

static void GuardsStartOnADraftThatNeedsNoTraces() {
    FGame Game;
    int Traces = 0;
    Game.World.StandInWall = [&](FVector, FVector) { return Traces++, false; };
    Game.Sentry(100);
    for (int Frame = 0; Frame < 100 && !Game.Hunch.IsRunning(); Frame++) Game.Frames(1);
    EXPECT(Game.Hunch.IsRunning() && Traces == 0);
    Game.Play(1);
    EXPECT(Traces > 0 && Game.Hunch.OnBakeFinished.Count == 2);
}

static void ACrouchingPawnIsSlowerToNotice() {
    float Meters[2];
    for (const bool bCrouches : {false, true}) {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Sentry(100);
        Cast<APawn>(Game.Player(1200).GetOwner())->StandInMovement.bStandInCrouches = bCrouches;
        Game.Play(0.5);
        Meters[bCrouches] = Guard.Meter;
    }
    EXPECT(Meters[1] < Meters[0]);
}

static void AGuardKeepsToItsRoundAndOpensDoors() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    UHunchFixtureComponent &Door = Game.Fixture(EHunchFixtureKind::Door, 500);
    UHunchFixtureComponent &Body = Game.Fixture(EHunchFixtureKind::Evidence, 1900);
    Body.bEnabled = false;
    AActor Stop;
    Stop.StandInPlace = At(1200);
    Guard.Stops.Add({&Stop, 60});
    Game.Play(10);
    EXPECT(Door.OnOpenRequested.Count == 1 && Door.DoorState == EHunchDoorState::Closed);
    EXPECT(std::fabs(Along(Guard) - 1200) < 100 && Body.OnFound.Count == 0);
    Body.bEnabled = true;
    Game.Play(3);
    EXPECT(Body.OnFound.Count == 1 && Guard.OnFoundEvidence.Count == 1 && Logged.empty());
}

static void AGuardWalksRoundASentryUnlessItsAvoidanceIsOff() {
    for (const bool bAvoids : {true, false}) {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100), &Sentry = Game.Sentry(600);
        Guard.bUseProfile = !bAvoids;
        Guard.Profile.AvoidanceTime = 0;
        AActor Stop;
        Stop.StandInPlace = At(1200);
        Guard.Stops.Add({&Stop, 60});
        Game.Play(0);
        double Gap = 500;
        for (int Frame = 0; Frame < 720; Frame++) {
            Game.Frames(1);
            const FVector A = Guard.GetOwner()->StandInPlace, B = Sentry.GetOwner()->StandInPlace;
            Gap = std::min(Gap, std::hypot(A.X - B.X, A.Y - B.Y));
        }
        EXPECT(Along(Guard) > 1100 && (Gap > 42 + 42) == bAvoids && Logged.empty());
    }
}

static void AGuardStandsBeforeADoorUntilItOpens() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    UHunchFixtureComponent &Door = Game.Fixture(EHunchFixtureKind::Door, 500);
    Door.bOpensForGuards = false;
    AActor Stop;
    Stop.StandInPlace = At(1200);
    Guard.Stops.Add({&Stop, 60});
    Game.Play(6);
    EXPECT(Door.OnOpenRequested.Count > 0 && Guard.Speed == 0 && Along(Guard) < 450);
    Door.DoorState = EHunchDoorState::Open;
    Game.Play(4);
    EXPECT(Along(Guard) > 600);
}

static void FixturesFollowTheirProperties() {
    FGame Game;
    UHunchFixtureComponent &Shade = Game.Fixture(EHunchFixtureKind::Light, 500);
    Shade.Size.X = 400;
    Game.Play(0.1);
    Shade.Brightness = 0.25f;
    Shade.GetOwner()->StandInPlace = At(1500);
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetLightAt(At(500)) == 1 && Game.Hunch.GetLightAt(At(1500)) == 0.25f);
    Shade.Kind = EHunchFixtureKind::Bounds;
    Game.Play(0.1);
    UHunchGuardComponent &Guard = Game.Sentry(1500);
    Guard.BoundsActor = Shade.GetOwner();
    EXPECT(Game.Hunch.RaiseAlarm({}, At(100)) && Logged.empty());
    Game.Play(5);
    EXPECT(Game.Hunch.GetLightAt(At(1500)) == 1 && Guard.Awareness == EHunchAwareness::Alert && Along(Guard) > 1250);
}

static void ALampGoesWithItsCarrierAndSmokeDimsIt() {
    FGame Game;
    Game.Settings.AmbientLight = 0;
    UHunchLampComponent &Lamp = Game.Spawn<UHunchLampComponent, AActor>(200);
    Game.Play(0.1);
    EXPECT(std::fabs(Game.Hunch.GetLightAt(At(700)) - 0.5625f) < 1e-3f);
    UHunchFixtureComponent &Smoke = Game.Fixture(EHunchFixtureKind::Screen, 400);
    Smoke.Size.X = 100;
    Game.Play(0.1);
    EXPECT(std::fabs(Game.Hunch.GetLightAt(At(700)) - 0.28125f) < 1e-3f);
    Lamp.Carrier = Game.Sentry(1700).GetOwner();
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetLightAt(At(1800)) > 0.9f && Game.Hunch.GetLightAt(At(200)) == 0 && Logged.empty());
    Lamp.Carrier = Smoke.GetOwner();
    Game.Play(0.1);
    EXPECT(LoggedOnly(L"Carrier") && Game.Hunch.GetLightAt(At(200)) > 0.9f);
}

static void AMarkerNamesItsRoom() {
    FGame Game;
    Game.Sentry(100);
    UHunchMarkerComponent &Marker = Game.Spawn<UHunchMarkerComponent, AActor>(900);
    Marker.Label = TEXT("the hall");
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetRoomNameAt(At(1500)).Text == L"the hall");
    EXPECT(Game.Hunch.GetBeliefInRoom(TEXT("the hall"), {}) > 0.99f && Logged.empty());
    Marker.bEnabled = false;
    Game.Play(0.1);
    EXPECT(Game.Hunch.GetRoomNameAt(At(1500)).Text.empty());
    EXPECT(Game.Hunch.GetBeliefInRoom(TEXT("the hall"), {}) == 0 && LoggedOnly(L"no room is named"));
}

static void HandlersMayDestroyAndSpawn() {
    FGame Game;
    UHunchGuardComponent &First = Game.Sentry(100), &Second = Game.Sentry(150);
    UHunchTargetComponent &Player = Game.Player(400);
    First.OnAwarenessChanged.Handler = [&](EHunchAwareness) {
        Game.Destroy(First);
        for (int Index = 0; Index < 20; Index++) EXPECT(Game.Sentry(1900).Stun(9));
    };
    Second.OnSpotted.Handler = [&](AActor *) { Game.Destroy(Player); };
    Game.Play(1);
    EXPECT(First.OnSpotted.Count == 0 && Second.OnSpotted.Count == 1 && Player.OnSpotted.Count == 0);
    EXPECT(Second.Target == nullptr && Logged.empty());
}

static void WrongValuesAreLoggedOnce() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bUseProfile = true;
    Guard.Profile.Zones.SetNum(9);
    Game.Player(400);
    Game.Play(1);
    EXPECT(LoggedOnly(L"zone_count") && Guard.OnSpotted.Count == 1);
    Game.Settings.AmbientLight = 2;
    Game.Play(1);
    EXPECT(LoggedOnly(L"ambient_light"));
    EXPECT(!Game.Hunch.MakeNoise(At(NAN)) && LoggedOnly(L"position"));
    EXPECT(!Game.Hunch.CallOff(TEXT("Nobody")) && LoggedOnly(L"squad") && Game.Hunch.CallOff({}));
}

static void AWrongStopOrBoundsIsLoggedOnce() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    AActor Stop;
    Stop.StandInPlace = At(1200);
    Guard.Stops.Add({nullptr, 60});
    Game.Play(2);
    EXPECT(LoggedOnly(L"Stops") && Along(Guard) == 100);
    Guard.Stops[0].Actor = &Stop;
    Game.Play(1);
    Stop.bStandInGarbage = true;
    Game.Play(9);
    EXPECT(LoggedOnly(L"Stops") && std::fabs(Along(Guard) - 1200) < 100);
    Guard.BoundsActor = Game.Fixture(EHunchFixtureKind::Light, 500).GetOwner();
    Game.Play(1);
    EXPECT(LoggedOnly(L"BoundsActor"));
}

static void SquadsGoByNameWhateverItsCase() {
    FGame Game;
    UHunchGuardComponent &First = Game.Sentry(100), &Second = Game.Sentry(300), &Other = Game.Sentry(500);
    First.Squad = TEXT("Roof"), Second.Squad = TEXT("ROOF");
    FHunchSquadProfile Wrong;
    Wrong.Cunning = 2;
    Game.Settings.Squads.Add(TEXT("roof"), Wrong);
    Game.Play(0.5);
    EXPECT(LoggedOnly(L"cunning") && Game.Hunch.RaiseAlarm(TEXT("rOOf"), At(1900)));
    Game.Frames(1);
    EXPECT(First.Awareness == EHunchAwareness::Alert && Second.Awareness == EHunchAwareness::Alert && Other.Meter == 0);
    Second.Squad = {};
    Game.Frames(1);
    EXPECT(First.Awareness == EHunchAwareness::Alert && Second.Awareness == EHunchAwareness::Unaware);
}

static void ASquadRemembersWhereItFoundThePlayer() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    UHunchTargetComponent &Player = Game.Player(1900);
    Game.Play(0.1);
    EXPECT(Game.Hunch.RaiseAlarm({}, At(1800)));
    Game.Play(5);
    TArray<FHunchHabit> Habits;
    EXPECT(Guard.OnSpotted.Count > 0 && Game.Hunch.CallOff({}) && Game.Hunch.GetHabits({}, Habits));
    EXPECT(Habits[0].Kind == EHunchHabitKind::Place && Habits[0].Target == Player.GetOwner());
    EXPECT(std::fabs(Habits[0].Place.X - At(1900).X) < 1 && Habits[0].Radius == 250);
    EXPECT(Game.Hunch.ForgetHabits({}) && Game.Hunch.GetHabits({}, Habits) && Habits.Num() == 0);
}

// Each way for the space to be chosen: before the bake begins, during it, and with no navmesh at all.
static void CommandsMayComeBeforeTheBake() {
    for (const int When : {0, 1, 2}) {
        FGame Game;
        Game.Settings.BakeMilliseconds = 1;
        EXPECT(!Game.Hunch.MakeNoise(At(700)) && LoggedOnly(L"no Hunch component"));
        const auto Tiles = Game.NavMesh.StandInTiles;
        if (When == 2) Game.NavMesh.StandInTiles.clear();
        UHunchGuardComponent &Listener = Game.Sentry(1500), &Alarmed = Game.Sentry(1000);
        // A stunned guard would be a clue, and draw the others to it.
        UHunchCameraComponent &Stunned = Game.Camera(1900);
        Alarmed.Squad = TEXT("Alarmed");
        Listener.OnHeard.Handler = [](FVector Place, EHunchNoiseKind, int32) {
            EXPECT(std::fabs(Place.X - At(1100).X) < 150 && std::fabs(Place.Y - At(1100).Y) < 150);
        };
        Game.Frames(When);
        EXPECT(When < 2 || LoggedOnly(L"Nav Mesh Bounds Volume"));
        EXPECT(Game.Hunch.MakeNoise(At(1100)) && Stunned.Stun(60) && Game.Hunch.RaiseAlarm(TEXT("Alarmed"), At(100)));
        EXPECT(!Game.Hunch.IsRunning() && Game.Hunch.GetLightAt(At(100)) == 0);
        Game.NavMesh.StandInTiles = Tiles;
        for (int Frame = 0; Frame < 200 && !Game.Hunch.IsRunning(); Frame++) Game.Frames(1);
        Game.Frames(120);
        EXPECT(Listener.OnHeard.Count == 1 && Stunned.Activity == EHunchActivity::Stunned);
        EXPECT(Alarmed.Awareness == EHunchAwareness::Alert && Along(Alarmed) < 700 && Logged.empty());
    }
}

static void EveryEventReachesTheSubsystem() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    AActor *Player = Game.Player(400).GetOwner();
    std::vector<FHunchEvent> Events;
    Game.Hunch.OnEvent.Handler = [&](const FHunchEvent &Event) { Events.push_back(Event); };
    Game.Play(0);
    hunch::unreal::Stage &Stage = Game.Hunch.GetStage();
    const auto ById = *Stage.world.add_guard(*Game.Hunch.JoinSquad({}), Stage.space.inward(At(700)), {-1, 0, 0});
    Game.Play(0.2);
    const auto Sightings = [&](const AActor *Actor, uint64 Id) {
        return std::count_if(Events.begin(), Events.end(), [&](const FHunchEvent &Event) {
            return Event.Kind == EHunchEventKind::Spotted && Event.Guard == Actor && Event.GuardId == int64(Id) &&
                   Event.Target == Player && Event.Cause == EHunchCause::Sight &&
                   Event.Awareness == EHunchAwareness::Alert && std::fabs(Event.Place.X - At(400).X) < 1;
        });
    };
    EXPECT(Sightings(Guard.GetOwner(), Guard.GetHunchId()) == 1 && Sightings(nullptr, uint64(ById)) == 1);

    // The library has no event of guard 0 yet, nor one of this kind.
    HunchEvent Later{};
    Later.kind = 200, Later.tag = 7;
    ForgedEvents = {Later, Later};
    ForgedEvents[1].guard = Guard.GetHunchId();
    const int Before = Guard.OnEvent.Count;
    Events.clear();
    Game.Frames(1);
    EXPECT(Events.size() == 2 && !Events[0].Guard && Events[0].GuardId == 0 && Events[0].Tag == 7);
    EXPECT(Events[1].Kind == EHunchEventKind(200) && Before > 0 && Guard.OnEvent.Count == Before + 1);
}

static void ACameraSweeps() {
    for (const bool bTurnsOwner : {false, true}) {
        FGame Game;
        UHunchCameraComponent &Camera = Game.Camera(100);
        Camera.bTurnsOwner = bTurnsOwner;
        Camera.GetOwner()->StandInYaw = 20;
        Camera.Profile.SweepAngle = 60;
        // This adds it to a world that has no floor for it to stand on yet.
        if (bTurnsOwner) EXPECT(Camera.Stun(0));
        Game.Play(0);
        double Least = 20, Most = 20, Last = 20;
        for (int Frame = 0; Frame < 900; Frame++) {
            Game.Frames(1);
            const double Yaw = Camera.GetComponentRotation().Yaw;
            EXPECT(std::fabs(Yaw - std::exchange(Last, Yaw)) < 30.1 / 60);
            Least = std::min(Least, Yaw), Most = std::max(Most, Yaw);
        }
        EXPECT(std::fabs(Least + 10) < 1 && std::fabs(Most - 50) < 1 && Along(Camera) == 100);
        EXPECT((Camera.StandInYaw == 0) == bTurnsOwner && (Camera.GetOwner()->StandInYaw == 20) != bTurnsOwner);
        EXPECT(Camera.Stun(9) && (Game.Play(8), Camera.GetComponentRotation().Yaw == Last) && Logged.empty());
    }
}

static void ACameraCallsItsSquad() {
    FGame Game;
    UHunchCameraComponent &Camera = Game.Camera(100);
    Camera.Profile.SweepAngle = 0;
    UHunchGuardComponent &Guard = Game.Sentry(1900);
    UHunchTargetComponent &Player = Game.Player(700);
    Game.Play(8);
    EXPECT(Camera.OnGlimpsed.Count == 1 && Camera.OnSpotted.Count == 1 && Camera.OnShouted.Count > 0);
    EXPECT(Camera.Target == Player.GetOwner() && Camera.OnCaught.Count == 0 && Guard.OnCaught.Count == 1);
    Camera.Profile.Range = -1;
    Game.Play(1);
    EXPECT(LoggedOnly(L"range"));
}

static void TheLevelFollowsTheNavMesh() {
    FGame Game;
    Game.NavMesh.StandInTiles.clear();
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bUseProfile = true;
    Guard.Profile.SearchTime = 60;
    Game.Frames(200);
    EXPECT(LoggedOnly(L"Nav Mesh Bounds Volume"));
    Game.AddTile(0);
    Game.Frames(200);
    auto &Rebuilt = Game.World.StandInNavigation.OnNavigationGenerationFinishedDelegate;
    Rebuilt.Broadcast(&Game.NavMesh);
    Game.Frames(200);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 2);

    // A jump to a tile that touches no other.
    Game.AddTile(1200);
    AddLink(Game, At(950), At(1250)).bStandInBothWays = false;
    Rebuilt.Broadcast(&Game.NavMesh);
    Game.Frames(200);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 3 && Game.Hunch.RaiseAlarm({}, At(2100)));
    Game.Play(8);
    EXPECT(Along(Guard) > 1200);
    Game.Hunch.Rebake();
    Game.Play(0);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 4 && Logged.empty());
}

static void TheServiceWritesTheBlackboard() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(100);
    Guard.bMovesOwner = false;
    AActor *Player = Game.Player(500).GetOwner();
    UBTService_Hunch Service;
    Service.GoalKey.SelectedKeyName = L"Goal";
    Service.AwarenessKey.SelectedKeyName = L"Awareness";
    Service.TargetKey.SelectedKeyName = L"Target";
    UBehaviorTreeComponent Tree;
    UBlackboardComponent &Board = Tree.StandInBlackboard;
    Service.StandInTick(Tree);
    EXPECT(Board.StandInNumbers.empty());
    Tree.StandInController.StandInPawn = Cast<APawn>(Guard.GetOwner());
    Game.Play(0.5);
    Service.StandInTick(Tree);
    EXPECT(std::fabs(Board.StandInVectors.at(L"Goal").X - At(500).X) < 100 && Along(Guard) == 100);
    EXPECT(Board.StandInNumbers.at(L"Awareness") == 2 && Board.StandInObjects.at(L"Target") == Player);
    float SecondsLeft = 0;
    EXPECT(Game.Hunch.GetPhase(Guard.Squad, SecondsLeft) == EHunchPhase::Combat && SecondsLeft > 4);
    EXPECT(Guard.SendTo(At(200), true) && (Game.Play(0.2), Guard.Activity == EHunchActivity::Sent));
    EXPECT(Guard.Drive() && (Game.Play(0.1), Guard.Activity == EHunchActivity::Driven));
    Service.StandInTick(Tree);
    EXPECT(Board.StandInVectors.count(L"Goal") == 0 && Guard.Release());
    EXPECT(Guard.TakeOver(true));
    Game.Play(0.1);
    Service.StandInTick(Tree);
    EXPECT(Board.StandInVectors.count(L"Goal") == 0);
}

static void AGuardArrivesThoughMoveToStopsShort() {
    FGame Game;
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    Guard.bMovesOwner = false;
    APawn &Pawn = *Cast<APawn>(Guard.GetOwner());
    AActor &Stop = Game.Place<AActor>(600);
    Stop.StandInPlace = At(600);
    Guard.Stops.Add({&Stop, 60});
    UBTService_Hunch Service;
    Service.GoalKey.SelectedKeyName = L"Goal";
    UBehaviorTreeComponent Tree;
    Tree.StandInController.StandInPawn = &Pawn;
    Game.Play(0);
    for (int Frame = 0; Frame < 360; Frame++) {
        if (Frame % 6 == 0) Service.StandInTick(Tree);
        // Move To, with its defaults.
        for (const auto &Goal : Tree.StandInBlackboard.StandInVectors) {
            if (Goal.first != L"Goal" || FVector::Dist2D(Goal.second, Pawn.StandInPlace) <= 5 + 1.1 * 42) continue;
            Pawn.AddMovementInput((Goal.second + Pawn.GetNavAgentLocation() * -1).Rotation().Vector(), Guard.Speed / 600);
        }
        Game.Frames(1);
    }
    EXPECT(Guard.Speed == 0 && std::fabs(Along(Guard) - 600) < 31 && Logged.empty());
}

static void ARecordingOutlastsABake() {
    FGame Game(60);
    Game.Sentry(100);
    EXPECT(Recorded(Game) == 0 && LoggedOnly(L"not baked"));
    Game.Play(5);
    const size_t Before = Recorded(Game);
    Game.Hunch.Rebake();
    Game.Play(0.1);
    EXPECT(Game.Hunch.OnBakeFinished.Count == 2 && Before > 0 && Recorded(Game) > Before && Logged.empty());
    EXPECT(!Game.Hunch.SaveRecording(TEXT("Nowhere/Test.hunchrecording")) && LoggedOnly(L"could not be written"));
    Game.Hunch.RecordSeconds = -1;
    Game.Play(1);
    EXPECT(LoggedOnly(L"seconds") && Recorded(Game) > Before);
    Game.Hunch.RecordSeconds = 0;
    Game.Play(0.1);
    EXPECT(Recorded(Game) == 0 && LoggedOnly(L"not recording"));
}

static void APoisonedWorldStopsQuietlyAndGivesItsRecording() {
    FGame Game(60);
    UHunchGuardComponent &Guard = Game.Spawn<UHunchGuardComponent>(100);
    Game.Player(1400);
    Game.Play(2);
    EXPECT(Guard.Speed > 0);
    bPoisoned = true;
    Game.Play(1);
    EXPECT(Guard.Speed == 0 && !Guard.Stun(1) && Game.Hunch.OnPoisoned.Count == 1 && LoggedOnly(L"poisoned"));
    EXPECT(Recorded(Game) > 0);
}

int main(int Count, char **) {
    // With an argument, this is the program that was linked without the library.
    if (Count > 1) return NothingCallsAMissingLibrary(), 0;
    FPlatformProcess::StandInLibrary = L"Plugins/Hunch/Source/ThirdParty/HunchLibrary/lib/hunch.dll";
    StartModule();
    DefaultsAreTheLibrarys();
    AGuardChasesAndCatches();
    AGuardReachesPastItsCapsule();
    AGuardTurnsToANoise();
    WallsAndSmokeHide();
    APawnIsNotHiddenByWhatItWearsOrHolds();
    GuardsStartOnADraftThatNeedsNoTraces();
    ACrouchingPawnIsSlowerToNotice();
    AGuardKeepsToItsRoundAndOpensDoors();
    AGuardWalksRoundASentryUnlessItsAvoidanceIsOff();
    AGuardStandsBeforeADoorUntilItOpens();
    FixturesFollowTheirProperties();
    ALampGoesWithItsCarrierAndSmokeDimsIt();
    AMarkerNamesItsRoom();
    HandlersMayDestroyAndSpawn();
    WrongValuesAreLoggedOnce();
    AWrongStopOrBoundsIsLoggedOnce();
    SquadsGoByNameWhateverItsCase();
    ASquadRemembersWhereItFoundThePlayer();
    CommandsMayComeBeforeTheBake();
    EveryEventReachesTheSubsystem();
    ACameraSweeps();
    ACameraCallsItsSquad();
    TestSaving();
    TestBaking();
    TestStreaming();
    TestLinks();
    TestLights();
    TestChecking();
    TestChores();
    TestShowing();
    AClientLearnsWhatAGuardDoesAndNotices();
    AClientDrawsTheConeThatTheServerHas();
    TheLevelFollowsTheNavMesh();
    TheServiceWritesTheBlackboard();
    AGuardArrivesThoughMoveToStopsShort();
    ARecordingOutlastsABake();
    APoisonedWorldStopsQuietlyAndGivesItsRecording();
}
