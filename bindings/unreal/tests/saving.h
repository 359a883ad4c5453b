// Tests of SaveState and RestoreState. They are part of plugin.cpp's program.
#pragma once

#include "expect.h"
#include "game.h"

template <class T> T &Placed(T &Component, const std::wstring &Path) {
    Component.GetOwner()->bStandInIsPlaced = true;
    Component.StandInPath = Path;
    return Component;
}

// Two placed guards and a spawned player. The editor and a packaged game name their map
// differently, and here they also begin play in a different order.
struct FSavedGame : FGame {
    UHunchGuardComponent *Hunter = nullptr, *Sleeper = nullptr;
    UHunchTargetComponent *Thief = nullptr;

    explicit FSavedGame(bool bIsEditor) {
        const std::wstring Map = bIsEditor ? L"/Game/UEDPIE_0_Hall.Hall:" : L"/Game/HALL.Hall:";
        if (!bIsEditor) Sleeper = &Placed(Sentry(1900), Map + L"Sleeper");
        Hunter = &Placed(Sentry(100), Map + L"Hunter");
        if (bIsEditor) Sleeper = &Placed(Sentry(1900), Map + L"Sleeper");
        Thief = &Player(450);
        Thief->StandInPath = Map + (bIsEditor ? L"Thief_C_0" : L"Thief_C_2147482001");
        Hunter->bMovesOwner = Hunter->bTurnsOwner = false;
    }

    // The hunter sees the thief, who then slips out of sight.
    TArray<uint8> PlayAndSave() {
        Play(0);
        EXPECT(Sleeper->Stun(600));
        Play(0.5);
        HideThief();
        Play(0.5);
        TArray<uint8> State;
        EXPECT(Hunch.SaveState(State) && Hunter->Activity == EHunchActivity::Chase);
        return State;
    }
    void HideThief() { Thief->GetOwner()->StandInPlace = At(1990, 10, 90); }

    std::vector<FVector> Goals(int Count) {
        std::vector<FVector> Seen;
        while (Count-- > 0) Frames(10), Seen.push_back(Hunter->Goal);
        return Seen;
    }
};

inline void AStateGoesOnInAnotherRun() {
    TArray<uint8> State;
    std::vector<FVector> Expected;
    {
        FSavedGame Game(true);
        State = Game.PlayAndSave();
        Expected = Game.Goals(30);
    }
    // The restore comes before any bake, after one, or after one that began with only some of the tiles.
    for (const int When : {0, 1, 2}) {
        FSavedGame Game(false);
        Game.HideThief();
        if (When == 2) Game.NavMesh.StandInTiles.pop_back();
        if (When > 0) Game.Play(0.1);
        if (When == 2) Game.AddTile(1000);
        const hunch::unreal::Space Before = Game.Hunch.GetStage().space;
        EXPECT(Game.Hunch.RestoreState(State) && Game.Hunch.IsRunning());
        EXPECT(Game.Hunch.GetStage().space.is_same(Before) == (When == 1));
        EXPECT(Game.Goals(30) == Expected && Game.Hunter->Target == Game.Thief->GetOwner());
        EXPECT(Game.Sleeper->Activity == EHunchActivity::Stunned && Logged.empty());
    }
}

inline void DamagedStatesChangeNothing() {
    FSavedGame Game(true);
    const TArray<uint8> State = Game.PlayAndSave();
    hunch::unreal::Stage &Stage = Game.Hunch.GetStage();
    const hunch::unreal::Space Space = Stage.space;
    const uint64 Hash = *Stage.world.state_hash();
    const auto IsRefused = [&](const TArray<uint8> &Bytes) {
        return !Game.Hunch.RestoreState(Bytes) && LoggedOnly(L"ytes: ") && Stage.space.is_same(Space) &&
               !Stage.is_baking() && *Stage.world.state_hash() == Hash;
    };
    for (const int32 Length : {0, 48, State.Num() / 2, State.Num() - 1}) EXPECT(IsRefused({State.GetData(), Length}));
    for (const int32 Index : {0, State.Num() / 2, State.Num() - 28, State.Num() - 4}) {
        TArray<uint8> Damaged = State;
        Damaged[Index] ^= 1;
        EXPECT(IsRefused(Damaged));
    }
    // A world that a program saved for itself does not say where its origin was.
    std::vector<uint8_t> Plain;
    EXPECT(hunch::World::create(Stage.level)->save(Plain) && IsRefused({Plain.data(), int32(Plain.size())}));
    TArray<uint8> Zeros;
    Zeros.SetNum(100);
    EXPECT(IsRefused(Zeros));
}

inline void AStateNeedsANavMesh() {
    const TArray<uint8> State = FSavedGame(true).PlayAndSave();
    FSavedGame Game(false);
    Game.NavMesh.StandInTiles.clear();
    EXPECT(!Game.Hunch.RestoreState(State) && LoggedOnly(L"Nav Mesh Bounds Volume"));
}

inline void SpawnedActorsAreMatchedByTheirSaveNames() {
    TArray<uint8> State;
    {
        FGame Game;
        UHunchGuardComponent &Ann = Game.Sentry(100), &Gone = Game.Sentry(500);
        UHunchCameraComponent &Camera = Game.Camera(900);
        Ann.SaveName = TEXT("Ann"), Gone.SaveName = TEXT("Gone");
        EXPECT(Ann.Stun(60) && Gone.Stun(60) && Camera.TakeOver(true) && Game.Hunch.SaveState(State));
    }
    FGame Game;
    UHunchCameraComponent &Camera = Game.Camera(900);
    UHunchGuardComponent &Newcomer = Game.Sentry(500), &Ann = Game.Sentry(100);
    Ann.SaveName = TEXT("Ann");
    EXPECT(Game.Hunch.RestoreState(State) && Ann.GetHunchId() != Newcomer.GetHunchId() && Newcomer.Stun(0));
    Game.Frames(1);
    EXPECT(Ann.Activity == EHunchActivity::Stunned && Camera.Activity == EHunchActivity::TakenOver);
    EXPECT(Newcomer.Activity == EHunchActivity::Idle && Logged.empty());
}

inline void AHandlerMayGoBackToACheckpoint() {
    FGame Game;
    UHunchGuardComponent &First = Game.Sentry(100), &Second = Game.Sentry(110);
    AActor &Thief = *Game.Player(1900).GetOwner();
    TArray<uint8> State;
    EXPECT(Game.Hunch.SaveState(State));
    First.OnSpotted.Handler = Second.OnSpotted.Handler = [&](AActor *) {
        Thief.StandInPlace = At(1900, 200, 90);
        EXPECT(Game.Hunch.RestoreState(State));
    };
    Thief.StandInPlace = At(400, 200, 90);
    Game.Frames(10);
    EXPECT(First.OnSpotted.Count + Second.OnSpotted.Count == 1);
    EXPECT(First.Awareness == EHunchAwareness::Unaware && Second.Meter == 0 && Logged.empty());
}

// C++ may save and restore the stage's world itself, and such a save need not have names.
inline void AWorldsOwnSaveKeepsItsGuards() {
    FSavedGame Game(true);
    Game.Play(0.5);
    hunch::World &World = Game.Hunch.GetStage().world;
    std::vector<uint8_t> Save;
    EXPECT(World.set_name(*World.find_id("none"), "") && World.save(Save));
    Game.HideThief();
    EXPECT(World.restore(Save));
    const uint64 Id = Game.Hunter->GetHunchId();
    Game.Frames(1);
    EXPECT(Game.Hunter->GetHunchId() == Id && Game.Hunter->Awareness == EHunchAwareness::Alert && Logged.empty());
}

inline void ARestoredGuardLooksWhereItDid() {
    TArray<uint8> State;
    double BodyYaw = 0;
    float HeadYaw = 0;
    {
        FGame Game;
        UHunchGuardComponent &Guard = Game.Sentry(1000);
        Game.Play(0);
        for (int Frame = 0; Frame < 3600 && std::fabs(Guard.Posture.HeadYaw) < 25; Frame++) Game.Frames(1);
        BodyYaw = Guard.GetOwner()->StandInYaw, HeadYaw = Guard.Posture.HeadYaw;
        EXPECT(std::fabs(HeadYaw) >= 25 && Game.Hunch.SaveState(State));
    }
    FGame Game;
    UHunchGuardComponent &Guard = Game.Sentry(1000);
    Guard.GetOwner()->StandInYaw = BodyYaw;
    EXPECT(Game.Hunch.RestoreState(State) && std::fabs(Guard.Posture.HeadYaw - HeadYaw) < 0.01f);
}

inline void TestSaving() {
    ARestoredGuardLooksWhereItDid();
    AStateGoesOnInAnotherRun();
    DamagedStatesChangeNothing();
    AStateNeedsANavMesh();
    SpawnedActorsAreMatchedByTheirSaveNames();
    AHandlerMayGoBackToACheckpoint();
    AWorldsOwnSaveKeepsItsGuards();
}
