// A small game on the stand-in engine: one hall, 20 m by 4 m in two tiles, far from the origin.
#pragma once

#include "HunchCameraComponent.h"
#include "HunchFixtureComponent.h"
#include "HunchGuardComponent.h"
#include "HunchLampComponent.h"
#include "HunchMarkerComponent.h"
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

    explicit FGame(float RecordSeconds = 0) {
        Settings.PostInitProperties();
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

    ~FGame() { Hunch.Deinitialize(); }

    void AddTile(double X) {
        NavMesh.StandInTiles.push_back({At(X, 0), At(X, 400), At(X + 1000, 400), At(X + 1000, 0)});
    }

    template <class TActor> TActor &Place(double X) {
        TActor *Actor = new TActor;
        World.StandInActors.emplace_back(Actor);
        Actor->StandInPlace = At(X, 200, 90);
        Actor->StandInClass = &ActorClass;
        Actor->StandInWorld = &World;
        return *Actor;
    }
    template <class T> T &Add(AActor &Actor) {
        T *Component;
        if constexpr (std::is_default_constructible_v<T>) Component = new T;
        else Component = new T(FObjectInitializer::Get());
        Actor.StandInComponents.emplace_back(Component);
        Component->StandInOwner = &Actor;
        Component->StandInWorld = &World;
        static_cast<UActorComponent *>(Component)->BeginPlay();
        return *Component;
    }
    template <class T, class TActor = APawn> T &Spawn(double X) { return Add<T>(Place<TActor>(X)); }
    UPrimitiveComponent &AddBox(AActor &Actor, FVector HalfSize) {
        UPrimitiveComponent &Box = Add<UPrimitiveComponent>(Actor);
        Box.Bounds = {Actor.StandInPlace, HalfSize};
        World.StandInBoxes.push_back(&Box);
        UActorComponent::GlobalCreatePhysicsDelegate.Broadcast(&Box);
        return Box;
    }
    // A wall right across the hall, as a Blueprint gives it.
    UPrimitiveComponent &Wall(double X) {
        AActor &Actor = Place<AActor>(X);
        Actor.StandInPath = L"Wall";
        return AddBox(Actor, {5, 250, 300});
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
            for (auto &Actor : World.StandInActors) {
                if (APawn *Pawn = Cast<APawn>(Actor.get())) Pawn->StandInMove(1.0 / 60);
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
