// The subsystem's saves and recordings.

#include "HunchSubsystem.h"

#include "Components/LocalLightComponent.h"
#include "GameFramework/Actor.h"
#include "HunchComponent.h"
#include "Misc/FileHelper.h"

THIRD_PARTY_INCLUDES_START
#include "HunchCore/SavedState.h"
THIRD_PARTY_INCLUDES_END

/** A name for a component that is the same in every run of the game, in the editor or out of it. */
static FString HunchLastingName(const UActorComponent& Member)
{
	// A spawned actor's name ends in a number that differs from run to run. Neither test finds every placed actor: the
	// first misses those that clients do not load, and the second those that were placed since the map was opened.
	const AActor& Owner = *Member.GetOwner();
	const bool bIsPlaced = Owner.IsNetStartupActor() || Owner.HasAnyFlags(RF_WasLoaded);
	return bIsPlaced ? UWorld::RemovePIEPrefix(Member.GetPathName()) : Owner.GetClass()->GetPathName();
}

/** Brings every member up to date, and gives it the name that a save knows it by. */
bool UHunchSubsystem::NameMembers()
{
	if (!PrepareForCommand(*this))
	{
		return false;
	}
	bLooksForLights = true;
	SendAll();
	std::vector<uint64_t> Keys;
	std::string Names;
	const auto AddName = [&](uint64 Key, FString Name)
	{
		// Paths are made of FNames, whose case can differ from run to run.
		Name.ToLowerInline();
		Keys.push_back(Key);
		Names.append(TCHAR_TO_UTF8(*Name)).push_back('\0');
	};
	for (const auto& Entry : Members)
	{
		if (const UHunchComponent* Member = Entry.second.Get())
		{
			AddName(Entry.first, Member->SaveName.IsNone() ? HunchLastingName(*Member) : Member->SaveName.ToString());
		}
	}
	for (const auto& Entry : Lights.GetLights())
	{
		if (const ULocalLightComponent* Light = Entry.second.Get())
		{
			AddName(Entry.first, HunchLastingName(*Light));
		}
	}
	return Report(*this, Stage.world.name_members(Keys, Names));
}

bool UHunchSubsystem::SaveState(TArray<uint8>& Bytes)
{
	Bytes.Reset();
	FinishBake();
	std::vector<uint8_t> State;
	if (!NameMembers() || !Report(*this, hunch::unreal::name_after_origin(Stage.world, Stage.space)) ||
		!Report(*this, Stage.world.save(State)))
	{
		return false;
	}
	Bytes.Append(State.data(), int32(State.size()));
	return true;
}

bool UHunchSubsystem::RestoreState(const TArray<uint8>& Bytes)
{
	if (!PrepareForCommand(*this))
	{
		return false;
	}
	const hunch::Span<const uint8_t> State{Bytes.GetData(), size_t(Bytes.Num())};
	const hunch::Result<hunch::unreal::Space> Space = hunch::unreal::saved_space(State);
	if (!Report(*this, Space))
	{
		return false;
	}
	// The level must be baked in the save's space. With no level yet, this also refuses a map that has no navmesh.
	if (!Stage.level || !Stage.space.is_same(*Space))
	{
		Scene.Read(*GetWorld());
		if (!Report(*this, BeginBake(*Space, false)))
		{
			return false;
		}
	}
	FinishBake();
	if (!NameMembers() || !Report(*this, Stage.restore(State)))
	{
		return false;
	}
	for (const auto& Entry : Members)
	{
		if (UHunchComponent* Member = Entry.second.Get())
		{
			Member->Resume(*this);
		}
	}
	// Each component learns its restored id at once, so that it can be commanded before the next frame.
	SendAll();
	return true;
}

bool UHunchSubsystem::SaveRecording(const FString& Path)
{
	const hunch::Result<> NotBaked(hunch::StatusCode::InvalidArgument, "world: has no recording, as it is not baked");
	std::vector<uint8_t> Bytes;
	if (!Report(*this, Stage.level ? hunch::Result<>(Stage.world.save_recording(Bytes)) : NotBaked))
	{
		return false;
	}
	return SaveBytes(TArray<uint8>(Bytes.data(), int32(Bytes.size())), Path);
}

bool UHunchSubsystem::SaveBytes(const TArray<uint8>& Bytes, const FString& Path)
{
	const bool bWritten = FFileHelper::SaveArrayToFile(Bytes, *Path);
	if (!bWritten)
	{
		UE_LOG(LogHunch, Error, TEXT("%s could not be written."), *Path);
	}
	return bWritten;
}
