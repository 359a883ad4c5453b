// The commands and questions that a game gives the subsystem.

#include "HunchSubsystem.h"

#include "Engine/World.h"
#include "HunchComponent.h"

bool UHunchSubsystem::PrepareForCommand(const UObject& Caller)
{
	if (GetWorld()->GetNetMode() == NM_Client)
	{
		UE_LOG(LogHunch, Warning, TEXT("%s: only the server can command Hunch."), *Caller.GetPathName());
		return false;
	}
	if (!Stage.world)
	{
		const UHunchComponent* First = Members.empty() ? nullptr : Members.begin()->second.Get();
		if (!IsHunchLoaded() || !First)
		{
			UE_LOG(LogHunch, Warning, TEXT("%s: no Hunch component is playing yet."), *Caller.GetPathName());
			return false;
		}
		// The world is about to hold positions, so its space is chosen now. A bake that is under way has chosen one.
		if (!Stage.is_baking())
		{
			Scene.Read(*GetWorld());
			Stage.space = ChooseSpace();
		}
		Stage.world = *hunch::World::create_without_level();
	}
	// A component that has only just begun play is added now, so that it can be commanded at once.
	SendMembers(true);
	return Stage.takes_calls();
}

bool UHunchSubsystem::MakeNoise(FVector Place, float Range, EHunchNoiseKind Kind, int32 Tag)
{
	const float Metres = hunch::unreal::metres(Range);
	const hunch::NoiseKind Noise = hunch::NoiseKind(Kind);
	return Command(*this,
		[&](auto& On) { return On.world.make_noise(On.space.inward(Place), Metres, Noise, uint32(Tag)); });
}

bool UHunchSubsystem::RaiseAlarm(FName Squad, FVector Place)
{
	return Command(*this, [&](auto& On) { return On.world.raise_alarm(FindSquad(Squad), On.space.inward(Place)); });
}

bool UHunchSubsystem::CallOff(FName Squad)
{
	return Command(*this, [&](auto& On) { return On.world.call_off(FindSquad(Squad)); });
}

bool UHunchSubsystem::GetHabits(FName Squad, TArray<FHunchHabit>& Habits)
{
	std::vector<hunch::Habit> Learnt;
	const bool bIsRead = Command(*this, [&](auto& On) { return On.world.habits(FindSquad(Squad), {}, Learnt); });
	Habits.Reset();
	for (const hunch::Habit& Habit : Learnt)
	{
		FHunchHabit Converted;
		Converted.Kind = EHunchHabitKind(Habit.kind);
		Converted.Target = FindActor(uint64(Habit.target));
		Converted.Fixture = FindActor(uint64(Habit.fixture));
		Converted.Place = Stage.space.outward<FVector>(Habit.position);
		Converted.Direction = FVector{double(Habit.direction.x), double(Habit.direction.z), 0.0};
		Converted.Radius = Habit.radius * 100.0f;
		Converted.Count = Habit.count;
		Converted.Chance = Habit.chance;
		Habits.Add(Converted);
	}
	return bIsRead;
}

bool UHunchSubsystem::ForgetHabits(FName Squad)
{
	return Command(*this, [&](auto& On) { return On.world.forget_habits(FindSquad(Squad), {}); });
}

float UHunchSubsystem::GetLightAt(FVector Place)
{
	if (!IsRunning())
	{
		return 0.0f;
	}
	const hunch::Result<float> Light = Stage.world.light_at(Stage.space.inward(Place));
	Report(*this, Light);
	return *Light;
}

FString UHunchSubsystem::GetRoomNameAt(FVector Place)
{
	std::vector<uint8_t> Name;
	if (IsRunning())
	{
		const hunch::Result<uint32_t> Room = Stage.world.room_at(Stage.space.inward(Place));
		if (Report(*this, Room))
		{
			Report(*this, Stage.world.room_name(*Room, Name));
		}
	}
	return UTF8_TO_TCHAR(std::string(Name.begin(), Name.end()).c_str());
}

EHunchPhase UHunchSubsystem::GetPhase(FName Squad, float& SecondsLeft)
{
	const hunch::SquadId Id = IsRunning() ? FindSquad(Squad) : hunch::SquadId();
	// The library would take a squad that no guard is in for every squad.
	const bool bExists = Id != hunch::SquadId();
	SecondsLeft = bExists ? *Stage.world.phase_time_left(Id) : 0.0f;
	return bExists ? EHunchPhase(*Stage.world.phase(Id)) : EHunchPhase::Calm;
}

float UHunchSubsystem::GetBeliefInRoom(const FString& Room, FName Squad)
{
	if (!IsRunning())
	{
		return 0.0f;
	}
	const hunch::Result<float> Chance = Stage.world.belief_in_room(FindSquad(Squad), {}, TCHAR_TO_UTF8(*Room));
	Report(*this, Chance);
	return *Chance;
}
