"""How a set of tables plays, from many automatic careers."""

from collections import Counter

from msgspec import Struct, field

from rules.career import events
from rules.career.guardians import Guardians
from rules.career.life import Life


class Survey(Struct):
    careers: int = 0
    terms: int = 0  # begun
    failed_survival: int = 0
    skill_levels: int = 0
    officers: int = 0  # in the order, those of teaching rank
    ranks: Counter[str] = field(default_factory=Counter)
    skills: Counter[str] = field(default_factory=Counter)

    def add(self, life: Life) -> None:
        character = life.character
        self.careers += 1
        for event in life.history:
            self.terms += type(event) is events.Term
            self.failed_survival += type(event) is events.Left and event.why in (
                "killed",
                "injured",
            )
        self.skill_levels += sum(character.skills.values())
        self.officers += life.career.rank > 0 or Guardians(life).grade > 0
        self.ranks[character.rank or "no rank"] += 1
        self.skills.update(character.skills.keys())

    def figures(self) -> dict[str, str]:
        def commonest(counts: Counter[str], most: int) -> str:
            return ", ".join(
                f"{name} {n / self.careers:.0%}" for name, n in counts.most_common(most)
            )

        terms = max(self.terms, 1)
        return {
            "Failed survival a term": f"{self.failed_survival / terms:.0%}",
            "Skill levels a term": f"{self.skill_levels / terms:.1f}",
            "Commissioned": f"{self.officers / self.careers:.0%}",
            "Ranks": commonest(self.ranks, 3),
            "Skills": commonest(self.skills, 4),
        }
