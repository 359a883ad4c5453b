// The plugin's Unreal classes, on the stand-in engine and the real library. This file has the tests of the library's
// loading, defaults, events and poisoning, and the headers have the rest.
#include <cstring>
#include "baking.h"
#include "checking.h"
#include "chores.h"
#include "commands.h"
#include "expect.h"
#include "fixtures.h"
#include "game.h"
#include "guards.h"
#include "lights.h"
#include "links.h"
#include "replication.h"
#include "saving.h"
#include "showing.h"
#include "streaming.h"
#include "trees.h"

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
    EveryEventReachesTheSubsystem();
    TestGuards();
    TestFixtures();
    TestCommands();
    TestTrees();
    TestSaving();
    TestBaking();
    TestStreaming();
    TestLinks();
    TestLights();
    TestChecking();
    TestChores();
    TestShowing();
    TestReplication();
    ARecordingOutlastsABake();
    APoisonedWorldStopsQuietlyAndGivesItsRecording();
}
