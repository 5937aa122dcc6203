"""What each path of an instance waits for."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from flowlane.clock import to_ms
from flowlane.core.state import ACTIVATED, Element, Job, JobKind, Subscription, SubscriptionKind, Timer, UserTask
from flowlane.diagnosis import incidents, message_findings
from flowlane.diagnosis.correlation import Correlation
from flowlane.diagnosis.differences import name_differences
from flowlane.diagnosis.expectations import expectation_of, present_key
from flowlane.diagnosis.subjects import Subject
from flowlane.diagnosis.variables import describe_variables, set_commands
from flowlane.views.counts import Throttle
from flowlane.views.report import Code, Finding
from flowlane.wording import command, iso, listed, moment, plain, quoted, span, times
from flowlane_bpmn.connectors import advice_for
from flowlane_bpmn.lint.paths import Place, reach, successors
from flowlane_bpmn.model import ConditionalEvent, ElementType, Node

# What makes waits alike, and the finding. That is put into words only if it is shown, as there may be very many.
Unworded = tuple[tuple[object, ...], Callable[[], Finding]]


class _Holder(NamedTuple):
    """What keeps a job from going out."""

    name: str
    reason: str
    fix: str
    commands: tuple[str, ...] = ()


class Waits:
    def __init__(
        self,
        correlation: Correlation,
        job_types: Collection[str],
        job_states: Mapping[int, tuple[str, int]],
        throttles: Iterable[Throttle],
        now: int,
    ) -> None:
        self._throttles = {each.job_type: each for each in throttles}
        self._job_states = job_states
        self._correlation = correlation
        self._job_types = job_types  # those that this engine works on
        self._now = now

    def of(self, subject: Subject) -> Iterator[Unworded]:
        for element in subject.elements:
            node, job, incident = element.node, element.job, element.incident
            if incident:
                cause = (incident.error_type, incident.expression)
                yield (node, *cause), partial(incidents.describe, subject, incident, self._now)
            if job and job.available_at is not None:
                yield (node, job.type, self._state_of(job)), partial(self._job, job)
            if element.user_task and element.user_task.state == "CREATED":
                yield (node, "user"), partial(self._user_task, element.user_task)
            if element.phase is not ACTIVATED:
                continue
            for wait in element.waits or ():
                yield (wait.node, "event"), partial(self._event, subject, wait)
            for join in dict.fromkeys(subject.process.flows[flow_id].target for flow_id in element.joins or ()):
                yield (join, "join"), partial(self._join, subject, element, join)
            if node.ad_hoc and not (element.children or job or incident):
                yield (node, "ad hoc"), partial(self._ad_hoc, element)

    def suspension(self, subject: Subject) -> Iterator[Finding]:
        for process in subject.elements[:1]:
            root, since = process.instance.root, process.instance.suspended_at
            if since is not None:
                text = "It is suspended: no job is handed out, no timer fires, and whatever arrives takes effect later."
                details = [f"since {moment(since, self._now)}"]
                if root.held:
                    details.append("it has accepted something meanwhile, and will go on from there")
                commands = command("resume", [root.key])
                yield _finding("SUSPENDED", process, process.node, since, text, details, "Resume it.", {}, commands)

    def _holder(self, job: Job) -> _Holder | None:
        root, throttle = job.element.instance.root, self._throttles.get(job.type)
        if root.is_suspended:
            return _Holder("SUSPENSION", "its instance is suspended", "Resume it.", command("resume", [root.key]))
        if throttle is None:
            return None
        if throttle.paused:
            resume = command("throttle", [job.type], ["--resume"])
            return _Holder("PAUSE", "its type is paused", "Resume the type, once its workers can succeed.", resume)
        fix = "None: it goes out in its turn. Or change the limit, with `flowlane throttle`."
        if throttle.held_until:
            window, until = span(round(throttle.per * 1000)), moment(to_ms(throttle.held_until), self._now)
            return _Holder(
                "RATE", f"its type is throttled to a rate of {throttle.rate} in {window}, used up until {until}", fix
            )
        if throttle.concurrency is not None and throttle.leased >= throttle.concurrency:
            return _Holder("CONCURRENCY", f"its type is throttled to a concurrency of {throttle.concurrency}", fix)
        return None

    def _state_of(self, job: Job) -> str:
        state, _ = self._job_states[job.key]
        return "NEVER_TAKEN" if state == "WAITING" and not job.attempts else state

    def _job(self, job: Job) -> Finding:
        state, now, until = self._state_of(job), self._now, job.available_at or 0
        _, lost_leases = self._job_states[job.key]
        purpose = "" if job.kind is JobKind.BPMN_ELEMENT else f" ({job.kind.lower().replace('_', ' ')})"
        text = f"It waits for the job {quoted(job.type)}{purpose}"
        held = self._holder(job) if state in ("WAITING", "NEVER_TAKEN") else None
        if held:
            text += f", which is held, since {held.reason}."
            fix = held.fix
        elif state == "ACTIVATED":
            holder = f"the worker {quoted(job.worker)}" if job.worker else "a worker"
            text += f", which {holder} is working on. Its lease ends {moment(until, now)}, unless it is renewed."
            fix = "None, if that worker is alive. If it is not, the job comes back when the lease ends."
        elif state == "BACKING_OFF":
            text += f", which has failed and is in its back-off until {moment(until, now)}."
            fix = "Mend the cause of the failure. The job is tried again by itself."
        else:
            text += (
                ", which is free for a worker to take again." if job.attempts else ", which no worker has ever taken."
            )
            fix = self._missing_worker(job.type)
        details = [f"job {job.key}, since {moment(job.created_at, now)}"]
        if job.attempts:
            details.append(f"taken {times(job.attempts)}; retries left: {job.retries}")
        if job.error_message:
            details.append(f"last failure: {plain(job.error_message.partition(chr(10))[0])}")
        if lost_leases:
            text += f" Its lease was lost {times(lost_leases)}: a worker took it and did not report back in time."
            fix += " Look for a worker that crashes on this job, or that needs a longer lease."
        evidence = {"job_key": job.key, "type": job.type, "state": state, "attempts": job.attempts}
        evidence |= {"retries": job.retries, "lost_leases": lost_leases, "worker": job.worker}
        evidence |= {"available_at": iso(until) if until > now else None, "error_message": job.error_message}
        evidence["held_by"] = held.name if held else None
        place = (job.element, job.element.node, job.created_at)
        return _finding("WAITING_FOR_JOB", *place, text, details, fix, evidence, held.commands if held else ())

    def _missing_worker(self, job_type: str) -> str:
        if job_type in self._job_types:
            return "This engine has a handler for it, which takes it as soon as it has a free slot."
        if advice := advice_for(job_type):
            return advice
        fix = f"Run a worker for the type, as with `@engine.worker({quoted(job_type)})`."
        if close := [quoted(each) for each in self._job_types if name_differences(each, job_type)]:
            fix += f" This engine has a handler for {listed(close)}, which is spelt differently."
        return fix

    def _user_task(self, task: UserTask) -> Finding:
        node, candidates = task.element.node, [*task.candidate_users, *task.candidate_groups]
        text = f"It waits for the user task {quoted(node.name or node.id)}, which is "
        if task.assignee:
            text += f"assigned to {quoted(task.assignee)}."
        elif candidates:
            text += f"offered to {listed(map(quoted, candidates))}, and which nobody has claimed."
        else:
            text += "neither assigned nor offered to anybody."
        details = [f"user task {task.key}, since {moment(task.created_at, self._now)}"]
        if task.due_date is not None:
            details.append(
                f"{'overdue since' if task.due_date < self._now else 'due'} {moment(task.due_date, self._now)}"
            )
        evidence: dict[str, Any] = {"user_task_key": task.key, "assignee": task.assignee}
        evidence |= {"candidate_users": task.candidate_users, "candidate_groups": task.candidate_groups}
        fix, commands = "Have it completed.", command("complete", [task.key])
        return _finding("WAITING_FOR_USER", task.element, node, task.created_at, text, details, fix, evidence, commands)

    def _ad_hoc(self, scope: Element) -> Finding:
        choices = list(scope.node.ad_hoc.activatable) if scope.node.ad_hoc else []
        text = "Nothing is active in this ad-hoc sub-process. It waits for somebody to choose what comes next."
        details = [f"it offers {listed(map(quoted, choices))}"]
        fix = f"Activate one of its elements with `engine.activate_ad_hoc({scope.key}, ...)`."
        evidence = {"elements": choices}
        return _finding("WAITING_FOR_USER", scope, scope.node, scope.started_at, text, details, fix, evidence)

    def _event(self, subject: Subject, wait: Timer | Subscription) -> Finding:
        finding = self._timer(subject, wait) if isinstance(wait, Timer) else self._subscription(subject, wait)
        if wait.node.type not in (ElementType.BOUNDARY_EVENT, ElementType.START_EVENT):
            return finding
        # It is often a cancellation, which nobody should be told to set off.
        effect = "interrupt" if wait.node.interrupting else "start a path beside"
        return replace(
            finding,
            message=f"{finding.message} That would {effect} {quoted(wait.element.node.id)}.",
            fix="None, unless it is meant to happen:" if finding.commands else finding.fix,
        )

    def _subscription(self, subject: Subject, wait: Subscription) -> Finding:
        if wait.kind is SubscriptionKind.MESSAGE:
            expectation = expectation_of(subject, wait)
            received, key = self._correlation.deliveries(expectation), present_key(subject, wait, self._now)
            return message_findings.waiting(expectation, received, self._now, key)
        details, event = [f"since {moment(wait.opened_at, self._now)}"], wait.node.event
        found = partial(_finding, element=wait.element, node=wait.node, since=wait.opened_at)
        if not isinstance(event, ConditionalEvent):
            text = f"It waits for the signal {quoted(wait.name)}. Signals are not kept, so an earlier one is no use."
            fix, evidence = "Broadcast it. All that wait for it will hear it.", {"name": wait.name}
            return found(
                "WAITING_FOR_SIGNAL",
                text=text,
                details=details,
                fix=fix,
                evidence=evidence,
                commands=command("signal", [wait.name]),
            )
        lines, variables = describe_variables(subject, wait.element, event.condition.names)
        text = f"It waits for the condition `={plain(event.condition.text)}` to become true."
        if event.on_create != event.on_update:
            text += f" It is checked only when a variable is {'created' if event.on_create else 'updated'}."
        return found(
            "WAITING_FOR_CONDITION",
            text=text,
            details=[*details, *lines],
            fix="Set its variables so that it holds.",
            evidence={"expression": event.condition.text, **variables},
            commands=set_commands(wait.element, event.condition.names),
        )

    def _timer(self, subject: Subject, timer: Timer) -> Finding:
        created = (event for event in reversed(subject.events) if event.key == timer.key)
        since = next((to_ms(event.time) for event in created), timer.element.started_at)
        text = f"It waits for the timer {quoted(timer.schedule)}, which is due {moment(timer.due_at, self._now)}."
        fix = "" if timer.due_at > self._now else "Keep an engine open on this database: timers fire only while one is."
        if timer.element.instance.root.is_suspended:
            fix = "It fires only once the instance is resumed."
        details = [] if since is None else [f"since {moment(since, self._now)}"]
        evidence = {"due_at": iso(timer.due_at), "schedule": timer.schedule}
        return _finding("WAITING_FOR_TIMER", timer.element, timer.node, since, text, details, fix, evidence)

    def _join(self, subject: Subject, scope: Element, join: Node) -> Finding:
        tokens = scope.joins or {}
        arrived = [flow.id for flow in join.incoming if flow.id in tokens]
        others = {subject.process.flows[flow_id].target for flow_id in tokens} - {join}
        sources: list[Place] = [*(child.node for child in (scope.children or {}).values()), *others]
        possible = reach(sources, successors, avoiding=(join,))
        missing = [flow for flow in join.incoming if flow.id not in tokens]
        if join.type is ElementType.INCLUSIVE_GATEWAY:
            missing = [flow for flow in missing if flow in possible]
        dead = [flow.id for flow in missing if flow not in possible]
        lacking = listed(f"{quoted(flow.id)} (from {quoted(flow.source.id)})" for flow in missing)
        text = f"A token has come by {listed(map(quoted, arrived))}, and the join still lacks the flow {lacking}."
        fix = "None here: it goes on when the other paths arrive."
        if dead:
            text += f" No token can reach {listed(map(quoted, dead))} any more, so it will wait for ever."
            fix = (
                "Join paths that are not all taken with an exclusive or an inclusive gateway. For this instance, "
                f"activate what comes next with `engine.modify({subject.key}, ...)`, or cancel it."
            )
        taken = (event for event in reversed(subject.events) if event.type == "FLOW.TAKEN" and event.key == scope.key)
        latest: dict[str, int] = {}
        for event in taken:
            latest.setdefault(event.data["flow_id"], to_ms(event.time))
        since = min((latest[flow_id] for flow_id in arrived if flow_id in latest), default=None)
        details = [] if since is None else [f"since {moment(since, self._now)}"]
        evidence = {"arrived": arrived, "missing": [flow.id for flow in missing], "unreachable": dead}
        return _finding("WAITING_AT_JOIN", scope, join, since, text, details, fix, evidence)


def _finding(
    code: Code,
    element: Element,
    node: Node,
    since: int | None,
    text: str,
    details: list[str],
    fix: str,
    evidence: dict[str, Any],
    commands: tuple[str, ...] = (),
) -> Finding:
    return Finding(
        code=code,
        element_id=node.id,
        instance_key=element.instance.key,
        message=text,
        details=tuple(details),
        fix=fix,
        commands=commands,
        evidence={**evidence, "since": None if since is None else iso(since)},
    )
