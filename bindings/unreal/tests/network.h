// A stand-in for the network between a server's game and a client's.
#pragma once

#include "game.h"

// A client's copy of each of the server's objects that it has.
inline std::map<const UObject *, UObject *> Replicas;
template <class T> T *ReplicaOf(const T *Object) { return Cast<T>(Replicas[Object]); }

struct FStandInNetDriver {
    static void Multicast(UHunchObserverComponent &Guard, FHunchEvent Event, UHunchComponent *Hunted, UHunchComponent *Fixture) {
        Guard.MulticastEvent_Implementation(Event, Hunted, Fixture);
        if (!Guard.GetIsReplicated()) return;
        Event.Guard = ReplicaOf(Event.Guard), Event.Target = ReplicaOf(Event.Target);
        ReplicaOf(&Guard)->MulticastEvent_Implementation(Event, ReplicaOf(Hunted), ReplicaOf(Fixture));
    }
    static void Multicast(UHunchGuardComponent &Guard, EHunchChore Begun, AActor *Other, FVector Place) {
        Guard.MulticastChore_Implementation(Begun, Other, Place);
        ReplicaOf(&Guard)->MulticastChore_Implementation(Begun, ReplicaOf(Other), Place);
    }
    static void Update(UHunchGuardComponent &Guard) {
        TArray<FLifetimeProperty> Properties;
        Guard.GetLifetimeReplicatedProps(Properties);
        UHunchGuardComponent &Copy = *ReplicaOf(&Guard);
        for (const auto &[Name, CopyOver] : Properties) {
            if (!CopyOver(Guard, Copy)) continue;
            if (Name == "Awareness") Copy.OnRep_Awareness();
            if (Name == "Posture") Copy.OnRep_Posture();
        }
    }
};

// The header tool writes these functions in a real build.
void UHunchObserverComponent::MulticastEvent(const FHunchEvent &Event, UHunchComponent *Hunted, UHunchComponent *Fixture) {
    FStandInNetDriver::Multicast(*this, Event, Hunted, Fixture);
}
void UHunchGuardComponent::MulticastChore(EHunchChore Begun, AActor *Other, FVector Place) {
    FStandInNetDriver::Multicast(*this, Begun, Other, Place);
}
