from web.app import create_app


def test_faulty_requests_are_refused_and_any_session_id_can_be_reopened(assistant):
    client = create_app(assistant).test_client()
    client.post("/api/assistant/message", json={"message": "привет", "session_id": "1С/окно 2"})
    assert client.get("/api/conversations/1С%2Fокно 2").json["turns"][0]["request"]["message"] == "привет"
    refused = [
        client.get("/api/conversations?offset=-1"),
        client.get("/api/home?business_context=" + "я" * 501),
        client.get("/api/conversations/unknown"),
        client.put("/api/dismissals/unknown"),
    ]
    assert [(each.status_code, each.json["error"]["code"]) for each in refused] == [
        (400, "invalid_field"),
        (400, "field_too_long"),
        (404, "no_conversation"),
        (404, "no_finding"),
    ]
