// A small game on the stand-in engine: one hall, 20 m by 4 m in two tiles, far from the origin.
#pragma once

#include "HunchCameraComponent.h"
#include "HunchFixtureComponent.h"
#include "HunchGuardComponent.h"
#include "HunchLampComponent.h"
#include "HunchSettings.h"
#include "HunchSubsystem.h"
#include "HunchTargetComponent.h"

inline FVector At(double X, double Y = 200, double Z = 0) { return {3e8 + X, Y - 2e8, 1000 + Z}; }

struct FGame {
    UHunchSettings &Settings = *GetMutableDefault<UHunchSettings>() = UHunchSettings();
    UWorld World;
    UClass ActorClass;
    ARecastNavMesh &NavMesh = World.StandInNavigation.StandInNavMesh;
    UHunchSubsystem Hunch;
    std::vector<std::unique_ptr<AActor>> Actors;

    explicit FGame(float RecordSeconds = 0) {
        Settings.RecordSeconds = RecordSeconds;
        Logged.clear();
        NavMesh.StandInTiles.emplace_back();
        AddTile(0);
        AddTile(1000);
        World.StandInSubsystem = &Hunch;
        Hunch.StandInWorld = &World;
        FSubsystemCollectionBase Collection;
        Hunch.Initialize(Collection);
        Hunch.OnWorldBeginPlay(World);
    }

    void AddTile(double X) {
        NavMesh.StandInTiles.push_back({At(X, 0), At(X, 400), At(X + 1000, 400), At(X + 1000, 0)});
    }

    template <class T, class TActor = APawn> T &Spawn(double X) {
        AActor &Actor = *Actors.emplace_back(new TActor);
        T *Component = new T;
        Actor.StandInComponent.reset(Component);
        Actor.StandInPlace = At(X, 200, 90);
        Actor.StandInClass = &ActorClass;
        Component->StandInOwner = &Actor;
        Component->StandInWorld = &World;
        Component->BeginPlay();
        return *Component;
    }
    UHunchGuardComponent &Sentry(double X) {
        UHunchGuardComponent &Guard = Spawn<UHunchGuardComponent>(X);
        Guard.Routine = EHunchRoutine::Post;
        return Guard;
    }
    // It hangs 250 cm up, and is tilted down.
    UHunchCameraComponent &Camera(double X) {
        UHunchCameraComponent &Made = Spawn<UHunchCameraComponent, AActor>(X);
        Made.GetOwner()->StandInPlace = At(X, 200, 250);
        Made.StandInPitch = -15;
        return Made;
    }
    UHunchTargetComponent &Player(double X) { return Spawn<UHunchTargetComponent>(X); }
    UHunchFixtureComponent &Fixture(EHunchFixtureKind Kind, double X) {
        UHunchFixtureComponent &Made = Spawn<UHunchFixtureComponent, AActor>(X);
        Made.Kind = Kind;
        Made.Size = {20, 500, 400};
        return Made;
    }
    static void Destroy(UHunchComponent &Component) {
        Component.EndPlay(EEndPlayReason::Destroyed);
        Component.bStandInGarbage = Component.GetOwner()->bStandInGarbage = true;
    }

    // In the engine's order: last frame's traces, then movement, then the subsystem.
    void Frames(int Count) {
        for (int Frame = 0; Frame < Count; Frame++) {
            for (auto &Trace : std::exchange(World.StandInTraces, {})) Trace();
            for (auto &Actor : Actors) {
                if (APawn *Pawn = Cast<APawn>(Actor.get())) {
                    Pawn->StandInPlace =
                        Pawn->StandInPlace + std::exchange(Pawn->StandInInput, {0, 0, 0}) * (600.0 / 60);
                }
            }
            Hunch.Tick(1.0f / 60);
        }
    }
    void Play(double Seconds) {
        Hunch.FinishBake();
        Frames(int(Seconds * 60));
    }
};

inline double Along(const UHunchComponent &Component) { return Component.GetOwner()->StandInPlace.X - At(0).X; }

inline bool LoggedOnly(const TCHAR *Words) {
    return Logged.size() == 1 && std::exchange(Logged, {})[0].find(Words) != std::wstring::npos;
}
