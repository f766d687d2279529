"""Beginning and stopping courses, and asking another player's character to teach one."""

from msgspec.structs import replace

from bot.actions import lookup
from bot.actions.context import ActionContext
from bot.render.downtime import training as render
from bot.render.downtime.training import (
    AnswerPupil,
    ConfirmStop,
    CourseControl,
    Pupil,
    StartCourse,
    StopCourse,
)
from bot.render.message import DirectMessage, Outcome, say
from bot.render.play.public import nudge
from bot.render.text import bold, lines, small
from bot.store.dossier import Dossier
from bot.store.entries import Schooling
from rules.downtime import training
from rules.downtime.state import Course, LessonRequest, Timeline
from rules.names import name_key
from rules.play.naming import (
    UnknownSkill,
    characteristic_named,
    known_skills,
    skill_or_talent_named,
)
from rules.refusal import Refusal
from rules.skills import skill_match, specialty_levels
from rules.specialties import Level, Specialty

REQUEST_GONE = "That request has been answered or withdrawn. /train shows any that still wait."
_STOP = ("stop", "none", "cancel")


def _timeline(dossier: Dossier) -> Timeline:
    if dossier.timeline is None or dossier.timeline.paused_at:
        why = "is not in play" if dossier.character.alive else "is dead"
        raise Refusal(f"{dossier.name} {why}, and takes no courses.")
    return dossier.timeline


def _tests_opened(ctx: ActionContext, dossier: Dossier) -> dict[Specialty, Level]:
    """By the last course, and not yet passed."""
    last, character = _timeline(dossier).last_course, dossier.character
    levels = specialty_levels(character.edition, character.skills)
    best = {
        name: training.best_test(levels[name])
        for name in (last.raised if last else ())
        if name in levels
    }
    return {
        name: level
        for name, level in best.items()
        if ctx.centre.offer(dossier, name, level, looking=True).obstacle != "held"
    }


def _pupils(ctx: ActionContext, owner_id: int | None) -> list[Pupil]:
    return [
        Pupil(each.id, each.name, request.skill, ctx.characters[request.teacher_id].name)
        for each in (ctx.characters.asking_lessons_of(owner_id) if owner_id else ())
        if each.timeline and (request := each.timeline.lesson_request)
    ]


def _page(ctx: ActionContext, dossier: Dossier) -> Outcome:
    timeline = _timeline(dossier)
    request = timeline.lesson_request
    teacher = ctx.characters.get(request.teacher_id) if request else None
    page = render.page(
        dossier,
        ctx.game_time,
        [] if timeline.course else training.prospectus(dossier, ctx.tables),
        tests=_tests_opened(ctx, dossier),
        awaited=teacher.name if teacher and teacher.status == "player" else None,
        pupils=_pupils(ctx, dossier.owner_id),
    )
    return Outcome(page)


def _subject(ctx: ActionContext, dossier: Dossier, typed: str) -> str:
    """A skill that is not known will do if it is on the sheet, or if the referee names it."""
    if characteristic_named(typed) is not None:
        raise Refusal("A course raises a skill, and not a characteristic.")
    try:
        return skill_or_talent_named(typed)
    except UnknownSkill as unknown:
        character = dossier.character
        if ctx.is_referee or skill_match(character.edition, character.skills, unknown.name):
            return unknown.name
        raise


def _require_free(dossier: Dossier) -> None:
    if course := _timeline(dossier).course:
        raise Refusal(
            f"{dossier.name} is on a course for {course.skill}-{course.level}, and takes one at a "
            "time. /train shows it, with a button to stop it."
        )


def _begin(ctx: ActionContext, pupil: Dossier, course: Course, teacher: Dossier | None) -> str:
    timeline = _timeline(pupil)
    timeline.course, timeline.lesson_request = replace(course, period_from=ctx.game_time), None
    ctx.record(pupil, Schooling("began", course.skill, timeline.course), other=teacher)
    text = render.began(pupil, course, teacher.name if teacher else None)
    ctx.tell_owner_if_absent(pupil, text)
    return text


def train(
    ctx: ActionContext, skill: str | None, teacher: str | None, character: str | None
) -> Outcome:
    pupil = lookup.find_own(ctx, character)
    if skill is None:
        if teacher:
            raise Refusal("Name the skill that the teacher is to teach.")
        return _page(ctx, pupil)
    if name_key(skill) in _STOP:
        return stop(ctx, StopCourse(pupil.id))
    _require_free(pupil)
    name = _subject(ctx, pupil, skill.partition(" · ")[0])
    course = training.plan(pupil, name, ctx.tables, taught=bool(teacher), overrule=ctx.is_referee)
    if teacher is None:
        return say(_begin(ctx, pupil, course, None))
    tutor = lookup.find(ctx, teacher)
    if tutor is pupil or not tutor.character.alive:
        raise Refusal("A teacher is another character, and a living one.")
    if not lookup.may_see_numbers(ctx, tutor):
        return _ask(ctx, pupil, tutor, name)
    if (highest := training.teaches_to(tutor.character, course.skill)) < course.level:
        can = (
            f"can teach {course.skill} only to level {highest}" if highest else "cannot teach that"
        )
        raise Refusal(
            f"{tutor.name} {can}. Level {course.level} takes both Instruction and the skill at "
            f"{course.level + 1}."
        )
    return say(_begin(ctx, pupil, course, tutor))


def _ask(ctx: ActionContext, pupil: Dossier, teacher: Dossier, skill: str) -> Outcome:
    """Whatever the teacher's skills, so that asking shows nothing of them."""
    if teacher.owner_id is None:
        raise Refusal(f"{teacher.name} is an NPC. Ask the referee, who can start it with /train.")
    timeline, request = _timeline(pupil), LessonRequest(teacher.id, skill)
    if timeline.lesson_request == request:
        raise Refusal(f"{teacher.name} has been asked, and has yet to answer.")
    timeline.lesson_request = request
    where = "/train"
    text = lines(
        render.request(Pupil(pupil.id, pupil.name, skill, teacher.name)),
        small(f"Answer with `{where}`. Neither of you is shown the other's sheet."),
    )
    ctx.direct.append(DirectMessage(teacher.owner_id, text, where, nudge(teacher.owner_id, where)))
    return say(
        f"📚 {bold(teacher.name)} has been asked. The course begins if they agree and are able."
    )


def request_of(ctx: ActionContext, control: AnswerPupil) -> LessonRequest | None:
    pupil = ctx.characters.get(control.pupil_id)
    asks = pupil and pupil.status == "player" and pupil.character.alive
    return pupil.timeline.lesson_request if pupil and asks and pupil.timeline else None


def _taught(ctx: ActionContext, pupil: Dossier, teacher: Dossier, skill: str) -> Course | None:
    try:
        course = training.plan(pupil, skill, ctx.tables, taught=True)
    except Refusal:  # whose words are of the pupil's sheet
        return None
    able = (
        teacher.character.alive
        and training.teaches_to(teacher.character, course.skill) >= course.level
    )
    return course if able else None


def answer_pupil(ctx: ActionContext, control: AnswerPupil) -> Outcome:
    """The teacher is not told whether the course began, which would show the pupil's level."""
    if (request := request_of(ctx, control)) is None:
        raise Refusal(REQUEST_GONE)
    pupil, teacher = ctx.characters[control.pupil_id], lookup.own_by_id(ctx, request.teacher_id)
    _timeline(pupil).lesson_request = None
    if control.agrees and (course := _taught(ctx, pupil, teacher, request.skill)):
        _begin(ctx, pupil, course, teacher)
    else:
        entry = Schooling("unteachable" if control.agrees else "declined", request.skill)
        ctx.record(pupil, entry, other=teacher)
        ctx.tell_owner_if_absent(
            pupil, f"📚 {bold(pupil.name)} {render.describe(entry, teacher.name)}."
        )
    if not control.agrees:
        return say(f"{bold(pupil.name)} is turned down.")
    return say(
        f"📚 Agreed. If {bold(teacher.name)} has more to teach {bold(pupil.name)}, "
        "the course has begun."
    )


def studies(ctx: ActionContext, control: CourseControl) -> object:
    """The course under way or, with none, all that the prospectus is worked out from."""
    dossier = ctx.characters.get(control.character_id)
    if dossier is None or dossier.timeline is None:
        return None
    sheet = dossier.character
    basis = sheet.edition, sheet.scores, sheet.skills, sheet.talents, sheet.psionic_strength
    return dossier.timeline.course or (basis, ctx.campaign.tables_id)


def start(ctx: ActionContext, control: StartCourse) -> Outcome:
    pupil = lookup.own_by_id(ctx, control.character_id)
    _require_free(pupil)
    course = dict(enumerate(training.prospectus(pupil, ctx.tables))).get(control.course)
    if course is None:
        raise Refusal("That course is no longer on offer. /train shows which are.")
    return say(_begin(ctx, pupil, course, None))


def _under_way(ctx: ActionContext, control: CourseControl) -> tuple[Dossier, Course]:
    pupil = lookup.own_by_id(ctx, control.character_id)
    if (course := _timeline(pupil).course) is None:
        raise Refusal(f"{pupil.name} is on no course.")
    return pupil, course


def stop(ctx: ActionContext, control: StopCourse) -> Outcome:
    return Outcome(render.stopping(*_under_way(ctx, control)))


def confirm_stop(ctx: ActionContext, control: ConfirmStop) -> Outcome:
    pupil, course = _under_way(ctx, control)
    _timeline(pupil).course = None
    ctx.record(pupil, entry := Schooling("stopped", course.skill, course))
    ctx.tell_owner_if_absent(pupil, f"📚 {bold(pupil.name)} {render.describe(entry, None)}.")
    return _page(ctx, pupil)


def suggest_courses(
    ctx: ActionContext, typed: str, teacher: str | None, character: str | None
) -> list[tuple[str, str]]:
    pupil, part = lookup.find_own(ctx, character), name_key(typed)
    courses = training.prospectus(pupil, ctx.tables, taught=bool(teacher))
    offered = {
        each.skill: f"{each.skill} · to {each.level} · {render.terms(pupil, each)}"
        for each in courses
    }
    offered |= {name: name for name in known_skills() if part and name not in offered}
    return [(label, name) for name, label in offered.items() if part in name_key(name)]
