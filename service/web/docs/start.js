// With no validatorUrl, Swagger UI asks no other host for anything.
SwaggerUIBundle({ url: "/openapi.yaml", dom_id: "#contract", deepLinking: true, validatorUrl: null });
