"""The diagram that a notebook shows uses the console's viewer."""

from playwright.sync_api import expect

from flowlane import BlockingEngine, Resource
from tests.examples.programs import EXAMPLES


def test_the_diagram_marks_where_the_instance_is_and_has_been(browser):
    def show():
        model = (EXAMPLES / "lost_message/order.bpmn").read_text()
        hostile = model.replace("Reserve stock", "&lt;/script&gt;Łódź").replace(
            "</bpmn:process>", "<!--</script>--></bpmn:process>"
        )
        with BlockingEngine(":memory:") as engine:
            engine.deploy(Resource("order.bpmn", hostile))
            engine.worker("reserve-stock")(lambda: None)
            started = engine.start("order", {"orderId": "1"})
            engine.settle()
            return engine.query.diagram(started)._repr_html_()

    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(show())
        frame = page.frame_locator("iframe")
        expect(frame.locator(".djs-shape.active")).to_have_attribute("data-element-id", "wait-for-payment")
        expect(frame.locator(".passed[data-element-id='reserve-stock']")).to_contain_text("Łódź")
        expect(frame.locator(".djs-connection.passed")).to_have_count(2)
        expect(frame.locator(".bjs-powered-by")).to_be_visible()
